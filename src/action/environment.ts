import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../model/errors.js';
import type { Settings, Workflow } from '../tick/session.js';

/** An empty variable is an absent one. */
function variable<T>(shape: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((value) => (typeof value === 'string' ? value.trim() || undefined : value), shape);
}

const environmentSchema = z.object({
  GITHUB_REPOSITORY: variable(z.string().regex(/^[\w.-]+\/[\w.-]+$/, 'expected owner/name')),
  GITHUB_API_URL: variable(z.url().default('https://api.github.com')),
  CURSOR_API_URL: variable(z.url().default('https://api.cursor.com')),
  GITHUB_ACTOR: variable(z.string().default('github-actions')),
  GITHUB_TRIGGERING_ACTOR: variable(z.string().optional()),
  GITHUB_WORKFLOW_REF: variable(z.string().optional()),
  GITHUB_RUN_ID: variable(z.coerce.number().optional()),
  RUNNER_TEMP: variable(z.string().default(tmpdir())),
});

export type Environment = Pick<Settings, 'repository' | 'apiUrl' | 'cursorApiUrl' | 'actor' | 'workflow'> & {
  /** The same path on every run, because the cache takes the path to be part of an entry's identity. */
  scratch: string;
};

export function readEnvironment(env: NodeJS.ProcessEnv): Environment {
  const { data, error } = environmentSchema.safeParse(env);
  if (!data)
    throw new UserError(
      `The runner's variables are not as expected. Run this as a step of a workflow.\n${z.prettifyError(error)}`,
    );
  return {
    repository: data.GITHUB_REPOSITORY,
    apiUrl: data.GITHUB_API_URL,
    cursorApiUrl: data.CURSOR_API_URL,
    actor: data.GITHUB_TRIGGERING_ACTOR ?? data.GITHUB_ACTOR,
    workflow: workflowOf(data.GITHUB_WORKFLOW_REF, data.GITHUB_RUN_ID),
    scratch: join(data.RUNNER_TEMP, 'agent-pool'),
  };
}

/** From `owner/name/.github/workflows/pool.yml@refs/heads/main`. */
function workflowOf(reference = '', runId?: number): Workflow | undefined {
  const [, file, ref] = /\/\.github\/workflows\/([^/@]+)@refs\/(?:heads|tags)\/(.+)$/.exec(reference) ?? [];
  return file && ref ? { file, ref, runId } : undefined;
}
