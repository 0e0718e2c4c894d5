import { parse, stringify } from 'yaml';
import type { Tree } from './git.js';
import { found, Refusal } from './refusal.js';
import type { Job, Run, Workflow } from './run-state.js';
import { commitAt, findCommit, jobsOf, newRun, startRun } from './runs.js';
import { type By, MAINTAINER, type Repo } from './state.js';

export const WORKFLOWS = '.github/workflows/';

export type WorkflowOptions = Partial<Omit<Workflow, 'jobs'>> & { jobs?: Partial<Job>[] };

const failWhenBroken: Job['outcome'] = ({ tree }) => {
  const broken = Object.keys(tree).filter((path) => tree[path]?.includes('BROKEN'));
  const ending = broken.length > 0 ? '##[error]Process completed with exit code 1.' : 'All tests passed.';
  const log = ['##[group]Run npm test', '##[endgroup]', ...broken.map((path) => `FAIL ${path}: found BROKEN`), ending];
  return { conclusion: broken.length > 0 ? 'FAILURE' : 'SUCCESS', log: log.join('\n') };
};

export function toWorkflow({ jobs = [{}], ...options }: WorkflowOptions, defaultBranch: string): Workflow {
  const defaults = {
    file: 'ci.yml',
    name: options.file ?? 'CI',
    on: ['pull_request', 'push'],
    branches: [defaultBranch],
    skipDrafts: false,
  };
  return {
    ...defaults,
    ...options,
    jobs: jobs.map((job) => ({ name: 'test', durationMs: 600_000, outcome: failWhenBroken, ...job })),
  };
}

export function workflowFiles(workflows: Workflow[]): Tree {
  const text = ({ name, on, branches, skipDrafts, jobs }: Workflow) => {
    const filters: Record<string, unknown> = {
      push: { branches },
      schedule: [{ cron: '17 * * * *' }],
      pull_request: skipDrafts ? { types: ['opened', 'synchronize', 'reopened', 'ready_for_review'] } : null,
    };
    const body = () => ({ 'runs-on': 'ubuntu-latest', steps: [{ run: 'npm test' }] });
    return stringify({
      name,
      on: Object.fromEntries(on.map((event) => [event, filters[event] ?? null])),
      jobs: Object.fromEntries(jobs.map((job) => [job.name, body()])),
    });
  };
  return Object.fromEntries(workflows.map((workflow) => [WORKFLOWS + workflow.file, text(workflow)]));
}

const parsed = new Map<string, ReturnType<typeof parse>>();

/** The workflow's YAML on the default branch. */
export function definition(repo: Repo, file: string) {
  const text = found(commitAt(repo, 'HEAD').tree[WORKFLOWS + file], `a workflow ${file}`);
  if (!parsed.has(text)) parsed.set(text, parse(text) ?? {});
  return parsed.get(text);
}

/** The file's declared inputs are enforced; a file that declares none stands in for any. */
export function dispatch(
  repo: Repo,
  file: string,
  options: By & { ref?: string; inputs?: Record<string, unknown> } = {},
): Run {
  const { by: actor = MAINTAINER, ref = repo.defaultBranch } = options;
  const { on = [], name = file, 'run-name': runName = name } = definition(repo, file);
  const events = typeof on === 'string' || Array.isArray(on) ? [on].flat() : Object.keys(on);
  if (!events.includes('workflow_dispatch')) throw new Refusal("Workflow does not have 'workflow_dispatch' trigger");
  const commit = repo.commits.has(ref) ? undefined : findCommit(repo, ref);
  if (!commit) throw new Refusal(`No ref found for: ${ref}`);
  const inputs = Object.fromEntries(Object.entries(options.inputs ?? {}).map(([key, value]) => [key, String(value)]));
  const declared = on.workflow_dispatch?.inputs ?? inputs;
  const unexpected = Object.keys(inputs).filter((key) => !(key in declared));
  if (unexpected.length > 0) throw new Refusal(`Unexpected inputs provided: ${JSON.stringify(unexpected)}`);
  if (Object.keys(inputs).length > 25 || JSON.stringify(inputs).length > 65_535)
    throw new Refusal('inputs are too large');
  const title = runName.replace(/\$\{\{\s*inputs\.([\w-]+)\s*\}\}/g, (_: string, key: string) => inputs[key] ?? '');
  const run = newRun(commit, {
    file,
    name,
    title,
    event: 'workflow_dispatch',
    ref: ref.replace('refs/heads/', ''),
    actor,
    inputs,
  });
  if (jobsOf(run).length > 0) startRun(repo, run);
  for (const hook of repo.dispatchHooks) hook(run);
  return run;
}

export function dispatches(repo: Repo, file?: string): Run[] {
  return repo.runs.filter((run) => run.event === 'workflow_dispatch' && (file ?? run.file) === run.file);
}

/** A run of a workflow without jobs stays queued until someone calls `startRun` and `finishRun`. */
export function onDispatch(repo: Repo, hook: (run: Run) => void): void {
  repo.dispatchHooks.push(hook);
}
