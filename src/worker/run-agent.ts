import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Choice } from '../engines/runner/job.js';
import { UserError } from '../model/errors.js';
import { MINUTE } from '../model/time.js';
import { timeLimit } from '../net/transport.js';
import { AGENTS } from './agents/agents.js';
import { type Attempt, attempt } from './attempt.js';
import type { Worker } from './environment.js';
import type { Outcome } from './handover.js';
import { install } from './install.js';
import { withRunnerNote } from './note.js';
import { outcomeOf } from './outcome.js';
import { restoreSession } from './session.js';
import { variablesFor } from './variables.js';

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
  const stop = timeLimit(transport, job.timeoutMinutes * MINUTE);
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
