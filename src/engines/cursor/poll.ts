import type { Poll, RunRef, Usage } from '../../model/engine.js';
import { agentId, agentUrl, type CursorApi } from './api.js';
import type { CursorOptions } from './client.js';
import { faultOf, isGone, isTransient, UnreadableReply } from './faults.js';
import { chooseReads, READS_PER_POLL } from './pace.js';
import { branchOf, hasEnded, runOfDispatch, stateOf, usageOf } from './runs.js';

export async function pollRuns(api: CursorApi, refs: RunRef[], options: CursorOptions): Promise<Poll[]> {
  let deferred: Set<RunRef>;
  try {
    deferred = await deferredRuns(api, refs, options.transport.clock.now());
  } catch (error) {
    return refs.map(() => ({ state: 'unknown', fault: faultOf(error) }));
  }
  return Promise.all(
    refs.map(async (ref): Promise<Poll> => {
      if (ref.runId && deferred.has(ref)) return { state: 'running', runId: ref.runId, url: agentUrl(ref.session) };
      try {
        return await readRun(api, ref, options.repository.url);
      } catch (error) {
        return isGone(error) ? { state: 'missing' } : { state: 'unknown', fault: faultOf(error) };
      }
    }),
  );
}

/** The runs that do not fit in this minute's allowance. One listing tells which agents are still at work. */
async function deferredRuns(api: CursorApi, refs: RunRef[], now: number): Promise<Set<RunRef>> {
  const known = refs.filter(({ runId }) => runId);
  if (known.length <= READS_PER_POLL) return new Set();
  const agents = await api.agents(known.map(({ session }) => session));
  const activeIds = new Set(agents.filter(({ status }) => status === 'ACTIVE').map(({ id }) => id));
  const active = known.filter(({ session }) => activeIds.has(agentId(session)));
  const ended = known.filter(({ session }) => !activeIds.has(agentId(session)));
  const reads = new Set(chooseReads(ended, active, now));
  return new Set(known.filter((ref) => !reads.has(ref)));
}

async function readRun(api: CursorApi, ref: RunRef, repositoryUrl: string): Promise<Poll> {
  const { session } = ref;
  const runId = ref.runId ?? (await findRunId(api, ref));
  if (!runId) return { state: 'missing' };
  const [run, { usage, error }] = await Promise.all([api.run(session, runId), readUsage(api, session, runId)]);
  const state = stateOf(run);
  if (!state) throw new UnreadableReply(`the read of run ${runId}`, `unknown status ${JSON.stringify(run.status)}`);
  const seen = { state, runId, url: agentUrl(session), usage, branch: branchOf(run, repositoryUrl) };
  if (!hasEnded(run)) return seen;
  // A run's cost is booked once, so it is worth waiting for.
  if (!usage) throw error;
  const latest = (await api.runs(session)).at(-1);
  const continuedByPerson = latest !== undefined && latest.id !== runId && !hasEnded(latest);
  return { ...seen, text: run.result ?? undefined, continuedByPerson };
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
