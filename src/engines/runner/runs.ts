import { z } from 'zod';
import type { Client } from '../../github/client.js';
import { nullIfMissing } from '../../github/errors.js';
import { at, time } from '../../github/shapes.js';
import { WORKER_FILE } from '../../model/runner.js';
import { readTitle } from './title.js';

const PAGE_SIZE = 100;
const MOST_PAGES = 5;

const runSchema = z
  .object({
    id: z.number(),
    display_title: z.string(),
    status: z.string().nullable(),
    conclusion: z.string().nullable(),
    html_url: z.string(),
    created_at: time,
    updated_at: time,
  })
  .transform(({ display_title, html_url, created_at, updated_at, ...run }) => ({
    ...run,
    title: readTitle(display_title),
    url: html_url,
    createdAt: created_at,
    updatedAt: updated_at,
  }));
export type WorkerRun = z.infer<typeof runSchema>;

/** Of the runs under one key, the one that does the work. The others end before they spend anything. */
export function firstUnder(key: string, runs: WorkerRun[]): WorkerRun | undefined {
  return runs.filter(({ title }) => title?.key === key).sort((a, b) => a.id - b.id)[0];
}

/** The runs of the worker workflow. */
export class WorkerRuns {
  private readonly reading = new Map<number, Promise<WorkerRun[]>>();

  constructor(private readonly client: Client) {}

  /** The newest hundred, and older ones until these keys are among them. */
  async recent(keys: string[] = []): Promise<WorkerRun[]> {
    const runs: WorkerRun[] = [];
    for (let number = 1; number <= MOST_PAGES; number++) {
      const page = await this.page(number);
      runs.push(...page);
      if (page.length < PAGE_SIZE || keys.every((key) => firstUnder(key, runs))) break;
    }
    return runs;
  }

  /** `null` once it has been deleted. */
  byId(run: string): Promise<WorkerRun | null> {
    const what = `the read of the worker run ${run}`;
    return this.client
      .send({ route: 'GET /repos/{owner}/{repo}/actions/runs/{run}', params: { run }, reply: runSchema, what })
      .catch(nullIfMissing);
  }

  /** Whether the agent's job began. It does not without a runner, a valid workflow and minutes in the account. */
  async tookAStep(run: number): Promise<boolean> {
    const jobs = await this.client.send({
      route: 'GET /repos/{owner}/{repo}/actions/runs/{run}/jobs',
      params: { run },
      reply: at('jobs', z.array(z.object({ name: z.string(), steps: z.array(z.unknown()).default([]) }))),
      what: `the listing of the jobs of the worker run ${run}`,
    });
    return jobs.some(({ name, steps }) => name !== 'publish' && steps.length > 0);
  }

  /** Those who ask at the same moment share one request. A workflow that does not exist has no runs. */
  private page(page: number): Promise<WorkerRun[]> {
    const read =
      this.reading.get(page) ??
      this.client
        .send({
          route: 'GET /repos/{owner}/{repo}/actions/workflows/{workflow}/runs',
          params: { workflow: WORKER_FILE, per_page: PAGE_SIZE, page, exclude_pull_requests: true },
          reply: at('workflow_runs', z.array(runSchema)),
          what: `the listing of the runs of ${WORKER_FILE}`,
        })
        .catch((error: unknown) => nullIfMissing(error) ?? [])
        .finally(() => this.reading.delete(page));
    this.reading.set(page, read);
    return read;
  }
}
