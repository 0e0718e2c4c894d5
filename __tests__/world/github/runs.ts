import type { Commit } from './git.js';
import { found, Refusal } from './refusal.js';
import type { CheckRun, Conclusion, Run, Status } from './run-state.js';
import { ACTIONS_BOT, MAINTAINER, type Pull, type Repo, stamp } from './state.js';

export const ACTIONS_APP = 'github-actions';
const BILLING =
  'The job was not started because recent account payments have failed or your spending limit needs to be increased.';

/** A branch, a commit's id, or a pull request's number. */
export function commitAt(repo: Repo, ref: string | number): Commit {
  if (typeof ref === 'number')
    return found((repo.items.get(ref) as Pull | undefined)?.headCommit, `a pull request ${ref}`);
  return found(findCommit(repo, ref), `a ref or commit '${ref}'`);
}

export function findCommit(repo: Repo, ref: string): Commit | undefined {
  const [, number] = ref.match(/^(?:refs\/)?pull\/(\d+)\/head$/) ?? [];
  if (number) return (repo.items.get(Number(number)) as Pull | undefined)?.headCommit;
  return (
    repo.branches.get(ref === 'HEAD' ? repo.defaultBranch : ref.replace(/^(refs\/)?heads\//, '')) ??
    repo.commits.get(ref)
  );
}

export function newRun(commit: Commit, details: Partial<Run>): Run {
  const { repo } = commit;
  const run: Run = {
    id: ++repo.site.lastId,
    repo,
    app: ACTIONS_APP,
    file: 'ci.yml',
    name: 'CI',
    title: commit.message,
    event: 'push',
    ref: repo.defaultBranch,
    commit,
    actor: MAINTAINER,
    inputs: {},
    status: 'QUEUED',
    conclusion: null,
    attempt: 1,
    createdAt: stamp(repo),
    updatedAt: stamp(repo),
    checks: [],
    tree: commit.tree,
    skipped: false,
    ...details,
  };
  commit.runs.push(run);
  if (run.app === ACTIONS_APP) repo.runs.push(run);
  return run;
}

function addCheck(run: Run, name: string): CheckRun {
  const check: CheckRun = {
    __typename: 'CheckRun',
    databaseId: ++run.repo.site.lastId,
    run,
    name,
    status: 'IN_PROGRESS',
    conclusion: null,
    startedAt: stamp(run.repo),
    completedAt: null,
    steps: run.app === ACTIONS_APP ? 4 : 0,
    title: null,
    summary: null,
    log: '',
  };
  run.repo.site.readOnlyNodes.set(`CR_${check.databaseId}`, () => check);
  run.checks.push(check);
  Object.assign(run, { status: 'IN_PROGRESS', conclusion: null, updatedAt: check.startedAt });
  return check;
}

function finishCheck(check: CheckRun, conclusion: Conclusion, details: Partial<CheckRun> = {}): void {
  if (check.status === 'COMPLETED') return;
  const { run } = check;
  const steps = conclusion === 'SKIPPED' ? 0 : check.steps;
  Object.assign(check, { status: 'COMPLETED', conclusion, completedAt: stamp(run.repo), steps }, details);
  if (run.checks.some(({ status }) => status !== 'COMPLETED')) return;
  const worstFirst = ['FAILURE', 'TIMED_OUT', 'CANCELLED', 'SUCCESS'] as const;
  const worst = worstFirst.find((it) => run.checks.some((other) => other.conclusion === it));
  Object.assign(run, { status: 'COMPLETED', conclusion: worst ?? conclusion, updatedAt: stamp(run.repo) });
}

export function jobsOf(run: Run) {
  return run.repo.workflows.find(({ file }) => file === run.file)?.jobs ?? [];
}

/** Starts the workflow's jobs. A workflow that has none gets one, which lasts until `finishRun`. */
export function startRun(repo: Repo, run: Run): void {
  run.checks = [];
  const started = jobsOf(run).map((job) => ({ job, check: addCheck(run, job.name) }));
  if (started.length === 0) addCheck(run, run.name);
  for (const { job, check } of started) {
    if (run.skipped) finishCheck(check, 'SKIPPED');
    else if (repo.settings.billingFailure) finishCheck(check, 'FAILURE', { steps: 0, summary: BILLING });
    else {
      repo.site.clock.after(job.durationMs, () => {
        const outcome = job.outcome(run);
        if (typeof outcome === 'string') finishCheck(check, outcome, { log: `${job.name}: ${outcome}` });
        else finishCheck(check, outcome.conclusion, { log: outcome.log });
      });
    }
  }
}

export function finishRun(repo: Repo, run: Run, conclusion: Conclusion = 'SUCCESS'): void {
  for (const check of run.checks) finishCheck(check, conclusion);
  Object.assign(run, { status: 'COMPLETED', conclusion, updatedAt: stamp(repo) });
}

export function approveRun(repo: Repo, run: Run): void {
  if (run.conclusion !== 'ACTION_REQUIRED') throw new Refusal('This run is not waiting for approval', 'FORBIDDEN');
  startRun(repo, run);
}

export function rerun(repo: Repo, run: Run): void {
  if (run.status !== 'COMPLETED') throw new Refusal('This workflow is already running', 'FORBIDDEN');
  run.attempt++;
  startRun(repo, run);
}

export function cancelRun(repo: Repo, run: Run): void {
  if (run.status === 'COMPLETED') throw new Refusal('Cannot cancel a workflow run that is completed.', 'CONFLICT', 409);
  finishRun(repo, run, 'CANCELLED');
}

/** The default token's events start nothing, except that those on a pull request make a run that is held. */
export function trigger(
  commit: Commit,
  details: Pick<Run, 'event' | 'ref' | 'actor'> & Partial<Run>,
  workflows = commit.repo.workflows,
): void {
  const { event, ref, actor } = details;
  if (actor === ACTIONS_BOT && event !== 'pull_request') return;
  for (const { file, name, on, branches, skipDrafts } of workflows) {
    if (!on.includes(event) || (event === 'push' && !branches.includes(ref))) continue;
    const run = newRun(commit, { ...details, file, name, skipped: skipDrafts && details.skipped === true });
    if (actor === ACTIONS_BOT) finishRun(commit.repo, run, 'ACTION_REQUIRED');
    else startRun(commit.repo, run);
  }
}

export interface CheckOptions
  extends Partial<Pick<CheckRun, 'steps' | 'posted' | 'title' | 'summary' | 'log'>>,
    Partial<Pick<Run, 'app' | 'file' | 'event'>> {
  name?: string;
  /** Null leaves it running. */
  conclusion?: Conclusion | null;
}

/** Finishes the running check of that name, or else adds one in a new suite, which supersedes earlier ones. */
export function setCheck(repo: Repo, ref: string | number, options: CheckOptions = {}): CheckRun {
  const { name = 'test', conclusion = 'SUCCESS', app = ACTIONS_APP, file = 'ci.yml', event, ...details } = options;
  const commit = commitAt(repo, ref);
  const running = commit.runs.flatMap((run) => run.checks).findLast((it) => it.name === name && !it.conclusion);
  const workflow = repo.workflows.find((it) => it.file === file)?.name ?? file;
  const cause = event ?? (commit === commitAt(repo, 'HEAD') ? 'push' : 'pull_request');
  const check = Object.assign(
    running ?? addCheck(newRun(commit, { app, file, name: workflow, event: cause }), name),
    details,
  );
  if (conclusion) finishCheck(check, conclusion, details);
  return check;
}

export function setStatus(repo: Repo, ref: string | number, options: Pick<Status, 'context'> & Partial<Status>): void {
  const commit = commitAt(repo, ref);
  const status: Status = {
    __typename: 'StatusContext',
    repo,
    state: 'SUCCESS',
    description: null,
    createdAt: stamp(repo),
    ...options,
  };
  commit.statuses = [...commit.statuses.filter(({ context }) => context !== status.context), status];
}
