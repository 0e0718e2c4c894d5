import type { Client } from '../../github/client.js';
import { Reader } from '../../github/reader.js';
import type { Poll, Run, RunRef } from '../../model/engine.js';
import { jsonText } from '../../model/json-text.js';
import { readArtifact } from './artifacts.js';
import { engineError } from './faults.js';
import { publishedBranch } from './published.js';
import { MAX_RESULT_BYTES, RESULT_ARTIFACT, RESULT_FILE, type Result, resultSchema } from './result.js';
import { firstUnder, type WorkerRun, type WorkerRuns } from './runs.js';
import { isBranchOf } from './title.js';

export function pollRuns(client: Client, runs: WorkerRuns, refs: RunRef[]): Promise<Poll[]> {
  const listing = runs.recent(refs.map(({ key }) => key));
  const poll = async ({ key, runId }: RunRef): Promise<Poll> => {
    // A start may have noted a duplicate, if the listing did not yet show the first run.
    const run = firstUnder(key, await listing) ?? (runId ? await runs.byId(runId) : null);
    if (!run) return { state: 'missing' };
    const seen = run.status === 'completed' ? await ending(client, runs, run) : progress(run);
    return { ...seen, runId: String(run.id), url: run.url };
  };
  const unknown = (error: unknown): Poll => {
    const { kind, message } = engineError(error);
    return { state: 'unknown', fault: { kind, message } };
  };
  return Promise.all(refs.map((ref) => poll(ref).catch(unknown)));
}

/** Leaving the queue updates a run, so that time is never before the real start. The worker keeps the exact one. */
function progress({ status, updatedAt }: WorkerRun): Pick<Run, 'state' | 'usage' | 'startedAt'> {
  return { state: status === 'in_progress' ? 'running' : 'queued', usage: {}, startedAt: updatedAt };
}

async function ending(client: Client, runs: WorkerRuns, run: WorkerRun): Promise<Result> {
  const wanted = { run: run.id, name: RESULT_ARTIFACT, files: [RESULT_FILE], maxBytes: MAX_RESULT_BYTES };
  const file = (await readArtifact(client, wanted))[RESULT_FILE];
  const result = jsonText(resultSchema).safeParse(file?.toString()).data;
  if (!result) {
    const began = await runs.tookAStep(run.id);
    const branch = began ? await publishedBranch(new Reader(client), run) : undefined;
    return { ...withoutResult(run, began), branch };
  }
  // `publish` cannot tell a job that lost its runner from one that never had any.
  const unexplained = result.state === 'failed' && result.usage.usd === undefined;
  if (unexplained && !(await runs.tookAStep(run.id))) return withoutResult(run, false);
  // The pool merges the branch that it is told of, so a result may name no other than the item's own.
  const branch = run.title && result.branch && isBranchOf(run.title, result.branch) ? result.branch : undefined;
  const cutShort = run.conclusion === 'cancelled' && result.state === 'failed';
  return { ...result, state: cutShort ? 'cancelled' : result.state, branch };
}

function withoutResult({ conclusion, url }: WorkerRun, began: boolean): Result {
  const usage = began ? {} : { usd: 0 };
  if (conclusion === 'cancelled') return { state: 'cancelled', usage };
  const message = began
    ? `The worker left no result that can be read. See ${url}, and check that there is room for artifacts.`
    : `GitHub did not start the worker. See ${url}, and check the workflow file and the account's billing.`;
  return { state: 'failed', usage, fault: { kind: 'setup', message } };
}
