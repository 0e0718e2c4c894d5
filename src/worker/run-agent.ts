import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Choice } from '../engines/runner/job.js';
import { MAX_MESSAGE_CHARS } from '../model/answers.js';
import type { EngineFault } from '../model/engine.js';
import { UserError } from '../model/errors.js';
import { MINUTE } from '../model/time.js';
import { AGENTS } from './agents/agents.js';
import { type Attempt, attempt } from './attempt.js';
import { faultOf } from './endings.js';
import type { Worker } from './environment.js';
import { FILES, type Outcome } from './handover.js';
import { install } from './install.js';
import { withRunnerNote } from './note.js';
import { restoreSession } from './session.js';
import { variablesFor } from './variables.js';

const QUOTED_CHARS = 600;

/** What comes before the agent's arguments: its CLI, installed if need be, or nothing for a command. */
export async function programOf({ job, folders, env, transport }: Worker): Promise<string[]> {
  const pinned = AGENTS[job.engine].package;
  if (!pinned) return [];
  const wanted = { ...pinned, version: job.program?.version ?? pinned.version };
  return [process.execPath, await install(wanted, folders.tools, variablesFor(env), transport.signal)];
}

/** Runs the job's agent, on the next model if one is refused, and in a new session if its own will not load. */
export async function runAgent(worker: Worker, program: string[]): Promise<Outcome> {
  const { job, log, transport } = worker;
  const stop = AbortSignal.any([transport.signal, AbortSignal.timeout(Math.ceil(job.timeoutMinutes * MINUTE))]);
  const once = async (choice: Choice, continues: boolean): Promise<Attempt> => {
    const home = await mkdtemp(join(worker.folders.temp, 'agent-'));
    const session = continues ? await restoreSession(worker, home) : undefined;
    const place = { home, workspace: worker.workspace, env: variablesFor(worker.env, job.engine) };
    const task = { ...choice, ...place, job, prompt: withRunnerNote(job), resumes: session?.id };
    log.info(`${session ? 'Continuing' : 'Starting'} ${job.name} on ${job.engine}, with ${choice.model}.`);
    const ended = await attempt({ agent: AGENTS[job.engine], program, task, before: session?.total, stop });
    if (session && ended.unstarted && !ended.stopped) return once(choice, false);
    return { ...ended, total: { ...session?.total, ...ended.total } };
  };
  const [first, ...fallbacks] = job.models;
  let ended = await once(first, true).catch(unlessMissing);
  for (const choice of fallbacks) {
    if (ended.refusal?.kind !== 'model') break;
    log.warn(`The model was refused, so ${choice.model} takes its place: ${ended.refusal.said}`);
    ended = await once(choice, true);
  }
  return outcomeOf(worker, ended);
}

function unlessMissing(error: NodeJS.ErrnoException): never {
  if (!error.syscall?.startsWith('spawn')) throw error;
  throw new UserError(`${error.path} cannot be run (${error.code}). Install it in the worker's set-up steps.`);
}

async function outcomeOf(worker: Worker, ended: Attempt): Promise<Outcome> {
  const { secrets, folders, log, transport } = worker;
  const { finished, stopped, session, total } = ended;
  if (session) await writeFile(join(folders.handover, FILES.session), secrets.redact(session.text));
  const complaint = secrets.redact(ended.stderr).trim().slice(-QUOTED_CHARS);
  if (!finished) log.warn(stopped ? 'The agent was stopped.' : `The agent did not finish. ${complaint}`);
  const fault = stopped ? undefined : faultIn(worker, ended, complaint);
  const unfinished = transport.signal.aborted ? 'cancelled' : 'failed';
  return {
    state: finished && !stopped ? 'finished' : unfinished,
    text: ended.text && secrets.redact(ended.text).slice(-MAX_MESSAGE_CHARS),
    // A run that was refused before it counted a token has cost nothing, which is not the same as an unknown cost.
    usage: fault && !ended.usage.tokens && !ended.usage.usd ? { usd: 0 } : ended.usage,
    fault,
    session: session && { path: session.path, total },
  };
}

function faultIn(
  { job, secrets }: Worker,
  { refusal, unstarted }: Attempt,
  complaint: string,
): EngineFault | undefined {
  const { engine } = job;
  if (unstarted)
    return faultOf('setup', `${engine} did not start. Check its version and effort. It said: ${complaint}`);
  if (!refusal) return undefined;
  const remedies: Partial<Record<typeof refusal.kind, string>> = {
    auth: `Check the secret that the worker workflow passes as ${AGENTS[engine].keys[0]}.`,
    quota: "Add credit or raise the limit of the key's account.",
    model: 'Set `model` to one that this key may use.',
  };
  const remedy = remedies[refusal.kind] ?? 'The pool tries again later.';
  const said = secrets.redact(refusal.said).slice(0, QUOTED_CHARS);
  return faultOf(refusal.kind === 'model' ? 'setup' : refusal.kind, `${engine} was refused (${said}). ${remedy}`);
}
