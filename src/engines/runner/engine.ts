import { z } from 'zod';
import { Client } from '../../github/client.js';
import { isFault, nullIfMissing } from '../../github/errors.js';
import { readWorkflowState } from '../../github/setup.js';
import { type Engine, EngineError, type LiveRun } from '../../model/engine.js';
import { WORKER_FILE } from '../../model/runner.js';
import type { Repository } from '../../model/snapshot.js';
import type { RunnerEngineName } from '../../model/stage.js';
import type { Transport } from '../../net/transport.js';
import { throwEngineError, WORKFLOW_REMEDY } from './faults.js';
import type { Job } from './job.js';
import { pollRuns } from './poll.js';
import { WorkerRuns } from './runs.js';
import { startRun } from './start.js';

export interface RunnerSettings {
  apiUrl: string;
  token: string;
  /** The pool's own. */
  workflow?: Job['pool'];
}

export type RunnerEngine = Omit<Engine, 'archive' | 'pollIntervalMs'>;

/** A dispatch is a run of the worker workflow. The engines differ only in the program that the worker starts. */
export function connectRunners(
  { apiUrl, token, workflow }: RunnerSettings,
  repository: Repository,
  transport: Transport,
): (engine: RunnerEngineName) => RunnerEngine {
  const client = new Client({ apiUrl, token, repository: repository.name, transport });
  const runs = new WorkerRuns(client);
  const pool = workflow && { file: workflow.file, ref: workflow.ref };
  const launch = { client, runs, ref: repository.defaultBranch, pool };
  return (engine) => ({
    start: (request) => startRun({ ...launch, engine }, request).catch(throwEngineError),
    poll: (refs) => pollRuns(client, runs, refs),
    cancel: ({ runId }) => cancel(client, runId).catch(throwEngineError),
    liveRuns: (wanted) => liveRuns(runs, engine, wanted).catch(throwEngineError),
    check: () => check(client).catch(throwEngineError),
  });
}

async function cancel(client: Client, run: string): Promise<void> {
  try {
    await client.send({
      route: 'POST /repos/{owner}/{repo}/actions/runs/{run}/cancel',
      params: { run },
      reply: z.unknown(),
      what: `the cancellation of the worker run ${run}`,
      repeatable: true,
    });
  } catch (error) {
    // GitHub refuses to cancel a run that has ended.
    if (!isFault(error, 'refused', 'missing')) throw error;
  }
}

async function liveRuns(
  runs: WorkerRuns,
  engine: RunnerEngineName,
  wanted: (name: string, session: string) => boolean,
): Promise<LiveRun[]> {
  return (await runs.recent()).flatMap(({ id, status, title, createdAt }) =>
    status !== 'completed' && title?.engine === engine && !title.afterRunId && wanted(title.name, title.key)
      ? { name: title.name, session: title.key, runId: String(id), createdAt }
      : [],
  );
}

/** The model's key is a secret of the worker's, so only a run can prove it. */
async function check(client: Client): Promise<string[]> {
  const state = await readWorkflowState(client, WORKER_FILE).catch(nullIfMissing);
  if (state === 'active') return [];
  if (state === null || state === 'deleted') {
    throw new EngineError('setup', `There is no worker workflow. ${WORKFLOW_REMEDY}`);
  }
  throw new EngineError('setup', `The workflow ${WORKER_FILE} is disabled. Enable it on the Actions tab.`);
}
