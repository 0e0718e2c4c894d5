import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_MESSAGE_CHARS } from '../model/answers.js';
import type { EngineFault } from '../model/engine.js';
import { AGENTS } from './agents/agents.js';
import type { Attempt } from './attempt.js';
import { faultOf } from './endings.js';
import type { Worker } from './environment.js';
import { FILES, type Outcome } from './handover.js';

const QUOTED_CHARS = 600;

/** What the agent's last attempt came to, without secrets. Its session is left beside it for the next run. */
export async function outcomeOf(worker: Worker, ended: Attempt): Promise<Outcome> {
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
