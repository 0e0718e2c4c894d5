import type { Actor } from './actor.js';

export interface Check {
  name: string;
  /** `held` waits for a person's approval, and `unstarted` failed before any step ran. */
  state: 'pending' | 'passed' | 'failed' | 'neutral' | 'skipped' | 'cancelled' | 'held' | 'unstarted';
  /** When it last changed. */
  at: number;
  url?: string;
  /** Set for GitHub Actions. */
  workflow?: { file: string; event: string; runId: number; jobId?: number };
}

export interface Remark {
  author?: Actor;
  body: string;
}

export interface Thread {
  path: string;
  line?: number;
  remarks: Remark[];
}

export interface Pull {
  id: string;
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  draft: boolean;
  base: string;
  /** Its base has been force-pushed since it was opened. */
  baseRewritten: boolean;
  head: string;
  author?: Actor;
  mergedBy?: Actor;
  mergedAt?: number;
  labels: string[];
  mergeable: 'MERGEABLE' | 'CONFLICTING' | 'UNKNOWN';
  mergeState: string;
  reviewDecision?: string;
  queue: 'none' | 'required' | 'entered';
  changedFiles: number;
  /** On the head commit: the latest of each, and none of the pool's own runs. */
  checks: Check[];
  /** Oldest first, with the login of the account that wrote each. */
  commits: { sha: string; login?: string }[];
  /** Writers' reviews that ask for changes and still stand. */
  changeRequests: (Remark & { id: string })[];
  /** The ids of its unresolved conversations. */
  openThreads: string[];
  /** The keys of the notices among its latest comments. */
  notices: string[];
}

/** A branch of this repository and its pull request. */
export interface Work {
  /** Absent when the branch does not exist. */
  branch?: { id: string; head: string };
  /** The open one, or else the latest. Never one from a fork. */
  pull?: Pull;
}

export interface Base {
  head: string;
  movedAt: number;
  checks: Check[];
  requiredChecks: string[];
  /** The merge methods that the repository and the branch's rules both allow. */
  methods: string[];
}

/** The evidence that a repository has CI. */
export interface CiSigns {
  /** Workflow files, other than the pool's, that run on pushes or pull requests. */
  workflows: string[];
  /** The names of the checks on the base's recent commits. */
  recentChecks: string[];
}

export interface ChangedFile {
  path: string;
  previousPath?: string;
  removed: boolean;
  patch?: string;
}

export interface OpenPull {
  number: number;
  paths: string[];
}

/** A rename touches the old path too. */
export function pathsOf({ path, previousPath }: ChangedFile): string[] {
  return previousPath ? [path, previousPath] : [path];
}
