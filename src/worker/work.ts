import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { firstUnder, WorkerRuns } from '../engines/runner/runs.js';
import { GitHubError } from '../github/errors.js';
import { messageOf, UserError } from '../model/errors.js';
import { pushesCode } from '../model/stage.js';
import { bundleWork } from './bundle.js';
import { type Checkout, checkOut } from './checkout.js';
import { blocked, notBegun } from './endings.js';
import type { Worker } from './environment.js';
import { gitIn } from './git.js';
import { FILES, type Outcome } from './handover.js';
import { programOf, runAgent } from './run-agent.js';
import { variablesFor } from './variables.js';

/** `action: work`: runs the agent, and leaves its commits, answer, usage and session for the workflow to upload. */
export async function work(worker: Worker): Promise<Outcome> {
  const { folders, secrets } = worker;
  await mkdir(folders.handover, { recursive: true });
  const outcome = await doJob(worker).catch((error: unknown): Outcome => {
    const message = secrets.redact(messageOf(error));
    if (error instanceof UserError) return notBegun('setup', message);
    if (error instanceof GitHubError) return notBegun(error.fault === 'forbidden' ? 'setup' : 'outage', message);
    // Anything else may have come after the agent began, so its cost is unknown.
    throw error;
  });
  await writeFile(join(folders.handover, FILES.outcome), JSON.stringify(outcome));
  return outcome;
}

async function doJob(worker: Worker): Promise<Outcome> {
  const { job, runId, github } = worker;
  const first = firstUnder(job.key, await new WorkerRuns(github.client).recent([job.key]));
  if (first && first.id < runId) {
    worker.log.info(`${first.url} has the same key and came first, so this run does nothing.`);
    return { state: 'cancelled', usage: { usd: 0 } };
  }
  const git = gitIn(worker.workspace, variablesFor(worker.env));
  const [checkout, program] = await Promise.all([checkOut(git, worker), programOf(worker)]).catch((cause: unknown) => {
    throw new UserError(`The worker could not be made ready. ${messageOf(cause)}`, { cause });
  });
  if (!checkout) {
    worker.log.warn('The branch to review is not in this repository.');
    return { state: 'failed', usage: { usd: 0 } };
  }
  const outcome = await runAgent(worker, program);
  return pushesCode(job.stage) ? withCommits(worker, checkout, outcome) : outcome;
}

async function withCommits(worker: Worker, checkout: Checkout, outcome: Outcome): Promise<Outcome> {
  const obstacle = await bundleWork(checkout, worker, outcome.state === 'finished').then(
    (secret) => secret && `Its commits hold ${secret}, so they were thrown away.`,
    (error: unknown) => `Its work could not be committed: ${worker.secrets.redact(messageOf(error))}`,
  );
  return obstacle ? blocked(outcome.usage, obstacle) : outcome;
}
