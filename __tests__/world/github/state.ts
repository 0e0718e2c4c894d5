import type { VirtualClock } from '../clock.js';
import type { Commit } from './git.js';
import type { Revisable } from './history.js';
import type { Run, Workflow } from './run-state.js';

/** Actors are logins as REST spells them: a bot's ends in `[bot]`. */
export const ACTIONS_BOT = 'github-actions[bot]';
export const MAINTAINER = 'maintainer';

export type Role = 'admin' | 'maintain' | 'write' | 'triage' | 'read' | 'none';
export type MergeMethod = 'SQUASH' | 'MERGE' | 'REBASE';
export type CloseReason = 'COMPLETED' | 'NOT_PLANNED' | 'DUPLICATE';

/** Who acts; the maintainer by default. */
export interface By {
  by?: string;
}

/** All may be changed while a scenario runs. */
export interface Settings {
  isPrivate: boolean;
  hasIssues: boolean;
  archived: boolean;
  /** Whether the tokens can see the repository. */
  readable: boolean;
  mergeMethods: MergeMethod[];
  actionsMayCreatePulls: boolean;
  actionsMergesCloseIssues: boolean;
  commentEditsTouchIssue: boolean;
  deleteBranchOnMerge: boolean;
  /** How long `mergeable` is UNKNOWN after the head or the base moves. */
  mergeableDelayMs: number;
  mergeQueueMs: number;
  /** Every job fails at once, with no step run. */
  billingFailure: boolean;
}

export interface Rules {
  /** Classic protection shows in `refUpdateRule`, a ruleset in `rules`. */
  kind: 'classic' | 'ruleset';
  requiredChecks: string[];
  strict: boolean;
  approvals: number;
  conversationResolution: boolean;
  linearHistory: boolean;
  mergeQueue: boolean;
  mergeMethods: MergeMethod[];
}

export interface Label {
  __typename: 'Label';
  id: string;
  databaseId: number;
  name: string;
  color: string;
  description: string | null;
}

export interface Text extends Revisable {
  id: string;
  databaseId: number;
  author: string;
  body: string;
  createdAt: number;
  updatedAt: number;
  /** Newest first. */
  /** The schema calls `diff` a summary. Public reports show the whole text of that version. */
  edits: { editedAt: number; editor: string; diff: string }[];
  reactions: { content: string; by: string }[];
}

export interface Comment extends Text {
  __typename: 'IssueComment';
  item: Item;
}

export interface TimelineEvent {
  __typename: string;
  id: string;
  databaseId: number;
  actor: string;
  createdAt: number;
  label?: Label;
  assignee?: string;
  source?: Item;
  previousTitle?: string;
  currentTitle?: string;
  stateReason?: CloseReason | null;
  closer?: Pull;
}

interface Conversation extends Text {
  repo: Repo;
  number: number;
  title: string;
  state: 'OPEN' | 'CLOSED' | 'MERGED';
  closedAt: number | null;
  labels: string[];
  assignees: string[];
  comments: Comment[];
  events: TimelineEvent[];
}

export interface Issue extends Conversation {
  __typename: 'Issue';
  stateReason: CloseReason | 'REOPENED' | null;
  blockedBy: Issue[];
  subIssues: Issue[];
  parent: Issue | null;
  isPinned: boolean;
}

export interface Review {
  id: string;
  state: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'DISMISSED';
  author: string;
  body: string;
  submittedAt: number;
  commit: Commit;
  reactions: Text['reactions'];
}

export interface Thread {
  id: string;
  path: string;
  line: number;
  isResolved: boolean;
  commit: Commit;
  comments: Text[];
}

export interface Pull extends Conversation {
  __typename: 'PullRequest';
  /** A branch in a fork is `owner:branch`. */
  head: string;
  base: string;
  headCommit: Commit;
  baseCommit: Commit;
  isDraft: boolean;
  isInMergeQueue: boolean;
  /** When the head or the base last moved. */
  movedAt: number;
  mergedBy: string | null;
  mergeCommit: Commit | null;
  reviews: Review[];
  threads: Thread[];
}

export type Item = Issue | Pull;

/** What all repositories share. */
export interface Site {
  clock: VirtualClock;
  repos: Map<string, Repo>;
  nodes: Map<string, Item | Comment | Label | Repo>;
  /** Check runs and review threads, which no mutation here takes. */
  readOnlyNodes: Map<string, () => object>;
  people: Map<string, Role>;
  lastId: number;
}

export interface Repo {
  __typename: 'Repository';
  site: Site;
  id: string;
  nameWithOwner: string;
  defaultBranch: string;
  settings: Settings;
  items: Map<number, Item>;
  lastNumber: number;
  /** Rises with every change to an issue, a pull request or a comment. */
  version: number;
  /** By lower-case name. */
  labels: Map<string, Label>;
  comments: Map<number, Comment>;
  pulls: Pull[];
  branches: Map<string, Commit>;
  commits: Map<string, Commit>;
  rules: Map<string, Rules>;
  workflows: Workflow[];
  runs: Run[];
  dispatchHooks: ((run: Run) => void)[];
  variables: Map<string, { value: string; createdAt: number; updatedAt: number }>;
}

/** GitHub's times are whole seconds. */
export function stamp(repo: Repo): number {
  return Math.floor(repo.site.clock.now() / 1000) * 1000;
}

export function iso(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}

export function newId(repo: Repo, prefix: string): { id: string; databaseId: number } {
  const databaseId = ++repo.site.lastId;
  return { id: `${prefix}_${databaseId.toString(36)}`, databaseId };
}

export function isBot(login: string): boolean {
  return login.endsWith('[bot]');
}

export function canWrite(repo: Repo, login: string): boolean {
  return ['admin', 'maintain', 'write'].includes(repo.site.people.get(login.toLowerCase()) ?? 'none');
}

export function webUrl(repo: Repo, path = ''): string {
  return `https://github.com/${repo.nameWithOwner}${path}`;
}

export function itemUrl(item: Item): string {
  return webUrl(item.repo, `/${item.__typename === 'Issue' ? 'issues' : 'pull'}/${item.number}`);
}
