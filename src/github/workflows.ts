import { z } from 'zod';
import type { Client } from './client.js';
import { nullIfMissing } from './errors.js';
import { at } from './shapes.js';

export interface WorkflowRun {
  id: number;
  status: string | null;
  conclusion: string | null;
}

/** Returns the run's page, where GitHub gives one. */
export function dispatchWorkflow(
  client: Client,
  workflow: string,
  ref: string,
  inputs: Record<string, string> = {},
): Promise<string | undefined> {
  return client.send({
    route: 'POST /repos/{owner}/{repo}/actions/workflows/{workflow}/dispatches',
    params: { workflow, ref, inputs, return_run_details: true },
    reply: at<string | undefined>('html_url', z.string()).catch(undefined),
    what: `the dispatch of ${workflow}`,
  });
}

/** Newest first. */
export function recentRuns(client: Client, workflow: string): Promise<WorkflowRun[]> {
  const run = z.object({ id: z.number(), status: z.string().nullable(), conclusion: z.string().nullable() });
  return client.send({
    route: 'GET /repos/{owner}/{repo}/actions/workflows/{workflow}/runs',
    params: { workflow, per_page: 30 },
    reply: at('workflow_runs', z.array(run)),
    what: `the listing of the runs of ${workflow}`,
  });
}

export async function approveRun(client: Client, run: number): Promise<void> {
  await client.send({
    route: 'POST /repos/{owner}/{repo}/actions/runs/{run}/approve',
    params: { run },
    reply: z.unknown(),
    what: `the approval of the CI run ${run}`,
  });
}

/** `null` once the log has expired. */
export function readJobLog(client: Client, job: number): Promise<string | null> {
  return client
    .send({
      route: 'GET /repos/{owner}/{repo}/actions/jobs/{job}/logs',
      params: { job },
      reply: z.string(),
      what: `the read of the log of job ${job}`,
    })
    .catch(nullIfMissing);
}
