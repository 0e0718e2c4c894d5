import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { type Job, readJob } from '../engines/runner/job.js';
import { connectGitHub, type GitHub } from '../github/github.js';
import { UserError } from '../model/errors.js';
import { jsonText } from '../model/json-text.js';
import type { Transport } from '../net/transport.js';
import { type Secrets, secretsOf } from './secrets.js';

/** What the action hands to either job of the worker workflow. */
export interface WorkerOptions {
  env: NodeJS.ProcessEnv;
  token: string;
  transport: Transport;
  log: { info(line: string): void; warn(line: string): void };
}

export interface Worker extends WorkerOptions {
  job: Job;
  runId: number;
  runUrl: string;
  /** The repository's address for git. */
  remote: string;
  workspace: string;
  github: GitHub;
  secrets: Secrets;
  /** `handover` and `result` are the artifacts' folders, which the workflow names too. */
  folders: Record<'handover' | 'result' | 'temp' | 'tools', string>;
}

const variablesSchema = z.object({
  GITHUB_API_URL: z.url(),
  GITHUB_SERVER_URL: z.url(),
  GITHUB_REPOSITORY: z.string(),
  GITHUB_RUN_ID: z.coerce.number(),
  GITHUB_EVENT_PATH: z.string(),
  GITHUB_WORKSPACE: z.string(),
  RUNNER_TEMP: z.string(),
  AGENT_POOL_TOOLS: z.string().optional(),
});
const eventSchema = jsonText(z.object({ inputs: z.object({ job: z.string() }) }));
const MISPLACED = '`work` and `publish` run only in the worker workflow, which "agent-pool init --engine" writes.';

export async function connectWorker(options: WorkerOptions): Promise<Worker> {
  const { env, token, transport } = options;
  const { data, error } = variablesSchema.safeParse(env);
  if (!data) throw new UserError(`${MISPLACED}\n${z.prettifyError(error)}`);
  // From the event, because the runner prints a step's inputs and this one can fill pages.
  const event = eventSchema.safeParse(await readFile(data.GITHUB_EVENT_PATH, 'utf8')).data;
  if (!event) throw new UserError(`This run has no \`job\` input. ${MISPLACED}`);
  const { GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: runId, RUNNER_TEMP: temp } = data;
  const page = `${data.GITHUB_SERVER_URL}/${repository}`;
  return {
    ...options,
    job: readJob(event.inputs.job),
    runId,
    runUrl: `${page}/actions/runs/${runId}`,
    remote: `${page}.git`,
    workspace: data.GITHUB_WORKSPACE,
    github: connectGitHub({ apiUrl: data.GITHUB_API_URL, token, repository, transport }),
    secrets: secretsOf(env, token),
    folders: {
      handover: join(temp, 'agent-pool-work'),
      result: join(temp, 'agent-pool-result'),
      temp,
      tools: data.AGENT_POOL_TOOLS || join(temp, 'agent-pool-tools'),
    },
  };
}
