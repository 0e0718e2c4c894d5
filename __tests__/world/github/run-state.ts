import type { Commit, Tree } from './git.js';
import type { Repo } from './state.js';

export type Conclusion =
  'SUCCESS' | 'FAILURE' | 'CANCELLED' | 'SKIPPED' | 'NEUTRAL' | 'TIMED_OUT' | 'ACTION_REQUIRED' | 'STARTUP_FAILURE';
export type Progress = 'QUEUED' | 'IN_PROGRESS' | 'COMPLETED';

export interface Job {
  name: string;
  durationMs: number;
  /** For a pull request, `tree` is the head merged into the base. */
  outcome: (tested: {
    tree: Tree;
    commit: Commit;
    attempt: number;
  }) => Conclusion | { conclusion: Conclusion; log: string };
}

export interface Workflow {
  file: string;
  name: string;
  on: string[];
  /** The branches whose pushes start it. */
  branches: string[];
  skipDrafts: boolean;
  jobs: Job[];
}

export interface CheckRun {
  __typename: 'CheckRun';
  databaseId: number;
  run: Run;
  name: string;
  status: Progress;
  conclusion: Conclusion | null;
  startedAt: number;
  completedAt: number | null;
  steps: number;
  /** A step made it through the Checks API, so it is in a run's suite and is no job. */
  posted?: boolean;
  title: string | null;
  summary: string | null;
  log: string;
}

export interface Status {
  __typename: 'StatusContext';
  repo: Repo;
  context: string;
  state: 'PENDING' | 'SUCCESS' | 'FAILURE' | 'ERROR';
  description: string | null;
  createdAt: number;
}

/** A check suite and, where the app is Actions, its workflow run. */
export interface Run {
  id: number;
  repo: Repo;
  app: string;
  /** The workflow's file name, such as `ci.yml`. */
  file: string;
  name: string;
  title: string;
  event: string;
  ref: string;
  commit: Commit;
  actor: string;
  inputs: Record<string, string>;
  status: Progress;
  conclusion: Conclusion | null;
  attempt: number;
  createdAt: number;
  updatedAt: number;
  checks: CheckRun[];
  /** What its jobs test, and whether they are skipped. */
  tree: Tree;
  skipped: boolean;
}
