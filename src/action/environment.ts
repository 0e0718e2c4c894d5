import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { REPOSITORY_NAME, servicesSchema, variable } from '../config/variables.js';
import { UserError } from '../model/errors.js';
import type { Settings, Workflow } from '../tick/session.js';

const environmentSchema = servicesSchema.extend({
  GITHUB_REPOSITORY: variable(z.string().regex(REPOSITORY_NAME, 'expected owner/name')),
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
