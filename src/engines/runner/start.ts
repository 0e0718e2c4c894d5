import { z } from 'zod';
import type { Client } from '../../github/client.js';
import { isFault } from '../../github/errors.js';
import { EngineError, type Started, type StartRequest } from '../../model/engine.js';
import { DEFAULT_MODELS, WORKER_FILE } from '../../model/runner.js';
import type { RunnerEngineName } from '../../model/stage.js';
import { type Choice, inputsOf, type Job } from './job.js';
import { firstUnder, type WorkerRun, type WorkerRuns } from './runs.js';

export interface Launch {
  client: Client;
  runs: WorkerRuns;
  engine: RunnerEngineName;
  /** Always the default branch, so that an agent's branch never supplies the workflow. */
  ref: string;
  pool: Job['pool'];
}

type Found = Pick<WorkerRun, 'id' | 'url'>;

const dispatchedSchema = z
  .object({ workflow_run_id: z.number(), html_url: z.string() })
  .transform((reply): Found | undefined => ({ id: reply.workflow_run_id, url: reply.html_url }))
  .catch(undefined);

export async function startRun(launch: Launch, request: StartRequest): Promise<Started> {
  const job = jobOf(launch, request);
  const inputs = inputsOf(job);
  const run = firstUnder(job.key, await launch.runs.recent()) ?? (await dispatch(launch, job.key, inputs));
  const [{ model, effort, price }] = job.models;
  const unpriced = `Codex reports no cost and "${model}" has no price, so each run is booked at its cap and only its timeout ends it. Add the model to \`prices\`.`;
  const warnings = job.engine === 'codex' && !price ? [unpriced] : [];
  return { runId: String(run.id), url: run.url, model, effort, warnings };
}

function jobOf({ engine, pool }: Launch, request: StartRequest): Job {
  const { key, name, item, stage, prompt, base, branch, capUsd, timeoutMinutes, afterRunId, program } = request;
  if (engine === 'command' && !program?.run) {
    throw new EngineError('request', 'The command engine has no program. Set `engines.command.run` in the config.');
  }
  const priced = (choice: Choice): Choice => ({ ...choice, price: request.prices?.[choice.model.toLowerCase()] });
  const [first = { model: DEFAULT_MODELS[engine] }, ...others] = request.models;
  const models: Job['models'] = [priced(first), ...others.map(priced)];
  return {
    engine,
    key,
    name,
    item,
    stage,
    prompt,
    models,
    base,
    branch,
    capUsd,
    timeoutMinutes,
    afterRunId,
    program,
    pool,
  };
}

/** Looks again afterwards, since another tick may have been quicker and a reply may have been lost. */
async function dispatch({ client, runs, ref }: Launch, key: string, inputs: Record<string, string>): Promise<Found> {
  const own = await client
    .send({
      route: 'POST /repos/{owner}/{repo}/actions/workflows/{workflow}/dispatches',
      params: { workflow: WORKER_FILE, ref, inputs, return_run_details: true },
      reply: dispatchedSchema,
      what: `the dispatch of ${WORKER_FILE}`,
    })
    .catch((error: unknown) => {
      if (isFault(error, 'outage')) return undefined;
      throw error;
    });
  // From here on the run may exist, so no failure may pass for a refusal.
  const unconfirmed = `GitHub has not confirmed the dispatch of ${WORKER_FILE}. The next tick looks for its run.`;
  const listed = await runs.recent().catch((cause: unknown) => {
    if (own) return [];
    throw new EngineError('outage', unconfirmed, { cause });
  });
  const run = firstUnder(key, listed) ?? own;
  if (!run) throw new EngineError('outage', unconfirmed);
  return run;
}
