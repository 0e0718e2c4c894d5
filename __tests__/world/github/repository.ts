import {
  createBranch,
  deleteBranch,
  mergeBaseInto,
  moveBranch,
  newCommit,
  pullFor,
  push,
  setFile,
} from './branches.js';
import * as comments from './comments.js';
import type { Tree } from './git.js';
import * as issues from './issues.js';
import { issue, item, pull } from './items.js';
import * as labels from './labels.js';
import * as merging from './merging.js';
import * as pulls from './pulls.js';
import { setRules } from './rules.js';
import { approveRun, cancelRun, commitAt, finishRun, rerun, setCheck, setStatus, startRun } from './runs.js';
import { type Issue, MAINTAINER, type Repo, type Rules, type Settings, type Site } from './state.js';
import { dispatch, dispatches, onDispatch, toWorkflow, type WorkflowOptions, workflowFiles } from './workflows.js';

export interface RepositoryOptions extends Partial<Settings> {
  defaultBranch?: string;
  /** One workflow by default: a job `test` of ten minutes, red when a file contains `BROKEN`. */
  ci?: 'none' | WorkflowOptions[];
  /** Of the default branch. */
  rules?: Partial<Rules>;
  /** Added to the first commit. */
  files?: Tree;
}

const SETTINGS: Settings = {
  isPrivate: true,
  hasIssues: true,
  archived: false,
  readable: true,
  mergeMethods: ['SQUASH', 'MERGE', 'REBASE'],
  actionsMayCreatePulls: false,
  actionsMergesCloseIssues: true,
  commentEditsTouchIssue: false,
  deleteBranchOnMerge: false,
  mergeableDelayMs: 0,
  mergeQueueMs: 600_000,
  billingFailure: false,
};

const POOL_WORKFLOW = { file: 'agent-pool.yml', name: 'Agent pool', on: ['schedule', 'workflow_dispatch'], jobs: [] };

const actions = {
  ...{ ...comments, ...issues, ...labels, ...merging, ...pulls },
  ...{ issue, item, pull, setRules, dispatch, dispatches, onDispatch },
  ...{ createBranch, deleteBranch, mergeBaseInto, moveBranch, pullFor, push, setFile },
  ...{ approveRun, cancelRun, commitAt, finishRun, rerun, setCheck, setStatus, startRun },
  issues: (repo: Repo, label?: string): Issue[] =>
    [...repo.items.values()].filter(
      (it): it is Issue => it.__typename === 'Issue' && (!label || it.labels.includes(label)),
    ),
};

type Bound<T> = { [K in keyof T]: T[K] extends (repo: Repo, ...rest: infer A) => infer R ? (...rest: A) => R : never };

/** A repository's state, with everything that a scenario can do to it. */
export type Repository = Repo & Bound<typeof actions>;

export function createRepository(site: Site, nameWithOwner: string, options: RepositoryOptions = {}): Repository {
  const { defaultBranch = 'main', ci = [{}], rules, files, ...settings } = options;
  const repo: Repo = {
    __typename: 'Repository',
    ...{ site, id: `R_${++site.lastId}`, nameWithOwner, defaultBranch, settings: { ...SETTINGS, ...settings } },
    ...{ items: new Map(), lastNumber: 0, version: 0, labels: new Map(), comments: new Map(), pulls: [] },
    ...{ branches: new Map(), commits: new Map(), rules: new Map(), runs: [], dispatchHooks: [], variables: new Map() },
    workflows: [POOL_WORKFLOW, ...(ci === 'none' ? [] : ci)].map((workflow) => toWorkflow(workflow, defaultBranch)),
  };
  site.repos.set(nameWithOwner.toLowerCase(), repo);
  site.nodes.set(repo.id, repo);
  const tree = { 'README.md': `# ${nameWithOwner}\n`, ...workflowFiles(repo.workflows), ...files };
  repo.branches.set(defaultBranch, newCommit(repo, [], tree, MAINTAINER, 'First commit'));
  for (const { file, on, jobs } of repo.workflows) {
    if (on.includes('push')) for (const { name } of jobs) setCheck(repo, 'HEAD', { file, name });
  }
  if (rules) setRules(repo, rules);
  const bound = Object.entries(actions).map(([name, action]) => [
    name,
    (action as (repo: Repo) => unknown).bind(null, repo),
  ]);
  return Object.assign(repo, Object.fromEntries(bound));
}
