import { isLive, type Poll, type RunRef, type Usage } from '../../model/engine.js';
import { fromIso, MINUTE, SECOND } from '../../model/time.js';
import { agentId, agentUrl, type CursorApi } from './api.js';
import type { CursorOptions } from './client.js';
import { faultOf, isGone, isTransient, UnreadableReply } from './faults.js';
import { chooseReads, READS_PER_POLL } from './reads.js';
import { branchOf, hasEnded, runOfDispatch, stateOf, usageOf } from './runs.js';

const CLOCK_SKEW_MS = 2 * SECOND;

interface Reading {
  at: number;
  runId: string;
  poll: Poll;
}

/** Reads every run while the minute's allowance lasts. Past it, one listing tells which agents are still at work. */
export class Poller {
  /** Those of the last minute, oldest first. */
  private readings: Reading[] = [];

  constructor(
    private readonly api: CursorApi,
    private readonly options: CursorOptions,
  ) {}

  async poll(refs: RunRef[]): Promise<Poll[]> {
    const now = this.options.transport.clock.now();
    this.readings = this.readings.filter(({ at }) => now - at < MINUTE);
    let spared: Map<RunRef, Poll>;
    try {
      spared = await this.spare(refs, now);
    } catch (error) {
      return refs.map(() => ({ state: 'unknown', fault: faultOf(error) }));
    }
    return Promise.all(refs.map((ref) => spared.get(ref) ?? this.read(ref, now)));
  }

  /** The runs that are not read this time, each with what is known of it. */
  private async spare(refs: RunRef[], now: number): Promise<Map<RunRef, Poll>> {
    const known = refs.filter((ref): ref is RunRef & { runId: string } => ref.runId !== undefined);
    if (known.length + this.readings.length <= READS_PER_POLL) return new Map();
    const agents = await this.api.agents(known.map(({ session }) => session));
    const activeIds = new Set(agents.filter(({ status }) => status === 'ACTIVE').map(({ id }) => id));
    const isActive = ({ session }: RunRef): boolean => activeIds.has(agentId(session));
    const recent = new Map(this.readings.map(({ runId, poll }) => [runId, poll]));
    const fresh = new Map([...recent].filter(([, poll]) => isLive(poll)));
    const ended = known.filter((ref) => !isActive(ref));
    const active = known.filter((ref) => isActive(ref) && !fresh.has(ref.runId));
    const reads = new Set(chooseReads(ended, active, now));
    return new Map(
      known
        .filter((ref) => !reads.has(ref))
        .map((ref) => [
          ref,
          fresh.get(ref.runId) ?? {
            state: 'running',
            runId: ref.runId,
            url: agentUrl(ref.session),
          },
        ]),
    );
  }

  private async read(ref: RunRef, at: number): Promise<Poll> {
    const poll = await readRun(this.api, ref, this.options.repository.url, at).catch(
      (error: unknown): Poll => (isGone(error) ? { state: 'missing' } : { state: 'unknown', fault: faultOf(error) }),
    );
    if ('runId' in poll) this.readings.push({ at, runId: poll.runId, poll });
    return poll;
  }
}

async function readRun(api: CursorApi, ref: RunRef, repositoryUrl: string, askedAt: number): Promise<Poll> {
  const { session } = ref;
  const runId = ref.runId ?? (await findRunId(api, ref));
  if (!runId) return { state: 'missing' };
  const [run, first] = await Promise.all([api.run(session, runId), readUsage(api, session, runId)]);
  const state = stateOf(run);
  if (!state) throw new UnreadableReply(`the read of run ${runId}`, `unknown status ${JSON.stringify(run.status)}`);
  const seen = { state, runId, url: agentUrl(session), usage: first.usage, branch: branchOf(run, repositoryUrl) };
  if (!hasEnded(run)) return seen;
  // Usage that was read before the end is only a part of the cost.
  const isWhole = run.updatedAt && fromIso(run.updatedAt) < askedAt - CLOCK_SKEW_MS;
  const { usage, error } = isWhole ? first : await readUsage(api, session, runId);
  // A run's cost is booked once, so it is worth waiting for.
  if (!usage) throw error;
  const latest = (await api.runs(session)).at(-1);
  const continuedByPerson = latest !== undefined && latest.id !== runId && !hasEnded(latest);
  return { ...seen, usage, text: run.result ?? undefined, continuedByPerson };
}

async function findRunId(api: CursorApi, ref: RunRef): Promise<string | undefined> {
  const runs = await api.runs(ref.session);
  if (runs.length === 0) throw new UnreadableReply(`the listing of ${agentId(ref.session)}`, 'an agent without runs');
  return runOfDispatch(ref, runs)?.id;
}

/** A lasting failure gives empty usage, so that the run is booked at an estimate and not held for ever. */
async function readUsage(api: CursorApi, session: string, runId: string): Promise<{ usage?: Usage; error?: unknown }> {
  try {
    return { usage: usageOf(await api.usage(session, runId), runId) };
  } catch (error) {
    return isTransient(error) ? { error } : { usage: {} };
  }
}
