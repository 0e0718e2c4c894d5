import { markClosed, type Push, pullFor, push, testPull } from './branches.js';
import { diverge } from './git.js';
import { presentThread } from './graphql/pulls.js';
import { logEvent, newConversation, newText, pull, register, revise } from './items.js';
import { label } from './labels.js';
import { Refusal } from './refusal.js';
import { commitAt } from './runs.js';
import {
  ACTIONS_BOT,
  type By,
  MAINTAINER,
  newId,
  type Pull,
  type Repo,
  type Review,
  stamp,
  type Thread,
} from './state.js';

export interface NewPull extends By {
  head: string;
  base?: string;
  title?: string;
  body?: string;
  draft?: boolean;
  /** The head is then `<author>:<head>`, which is also the name to push to. */
  fork?: boolean;
  /** Pushed to the head first. */
  files?: Push['files'];
  labels?: string[];
}

export function openPull(repo: Repo, options: NewPull): Pull {
  const { base = repo.defaultBranch, title = `Change ${options.head}`, body = '', by = MAINTAINER, files } = options;
  const head = options.fork ? `${by}:${options.head}` : options.head;
  if (by === ACTIONS_BOT && !repo.settings.actionsMayCreatePulls) {
    throw new Refusal('GitHub Actions is not permitted to create or approve pull requests', 'FORBIDDEN');
  }
  const rival = pullFor(repo, head);
  if (rival?.state === 'OPEN' && rival.base === base) throw new Refusal(`A pull request already exists for ${head}.`);
  if (files) push(repo, head, { files, by, from: base });
  const [headCommit, baseCommit] = [repo.branches.get(head), repo.branches.get(base)];
  if (!headCommit || !baseCommit) throw new Refusal(`${headCommit ? 'Base' : 'Head'} ref must be a branch`);
  if (diverge(baseCommit, headCommit).ahead.length === 0) throw new Refusal(`No commits between ${base} and ${head}`);
  const opened: Pull = {
    __typename: 'PullRequest',
    ...newConversation(repo, 'PR', by, title, body),
    ...{ head, base, headCommit, baseCommit, isDraft: options.draft ?? false, movedAt: repo.site.clock.now() },
    ...{ isInMergeQueue: false, mergedBy: null, mergeCommit: null, reviews: [], threads: [] },
  };
  repo.pulls.push(opened);
  register(opened);
  label(repo, opened.number, options.labels ?? [], { by });
  testPull(opened, by);
  return opened;
}

export function closePull(repo: Repo, number: number, { by = MAINTAINER }: By = {}): void {
  const target = pull(repo, number);
  if (target.state === 'MERGED') throw new Refusal('Cannot close a merged pull request');
  if (target.state === 'OPEN') markClosed(target, by);
}

export function reopenPull(repo: Repo, number: number, { by = MAINTAINER }: By = {}): void {
  const target = pull(repo, number);
  if (target.state === 'OPEN') return;
  const [headCommit, baseCommit] = [repo.branches.get(target.head), repo.branches.get(target.base)];
  if (target.state === 'MERGED' || !headCommit || !baseCommit) throw new Refusal('Could not open the pull request.');
  revise(target, { state: 'OPEN', closedAt: null, headCommit, baseCommit, movedAt: repo.site.clock.now() });
  logEvent(target, 'ReopenedEvent', by);
  testPull(target, by);
}

/** Only the workflows that skip drafts listen for this, and not when the default token does it. */
export function markReady(repo: Repo, number: number, { by = MAINTAINER }: By = {}): void {
  const target = pull(repo, number);
  if (!target.isDraft) return;
  revise(target, { isDraft: false });
  if (by !== ACTIONS_BOT)
    testPull(
      target,
      by,
      repo.workflows.filter(({ skipDrafts }) => skipDrafts),
    );
}

export function markDraft(repo: Repo, number: number): void {
  revise(pull(repo, number), { isDraft: true });
}

/** Starts no CI. */
export function retarget(repo: Repo, number: number, base: string, { by = MAINTAINER }: By = {}): void {
  if (!repo.branches.has(base)) throw new Refusal(`Proposed base branch '${base}' was not found`);
  revise(pull(repo, number), { base, baseCommit: commitAt(repo, base), movedAt: repo.site.clock.now() });
  logEvent(pull(repo, number), 'BaseRefChangedEvent', by);
}

export function review(
  repo: Repo,
  number: number,
  state: Review['state'],
  { by = MAINTAINER, body = '' }: By & { body?: string } = {},
): Review {
  const target = pull(repo, number);
  if (by === target.author && state !== 'COMMENTED') throw new Refusal('Can not review your own pull request');
  const added = {
    id: newId(repo, 'PRR').id,
    state,
    author: by,
    body,
    submittedAt: stamp(repo),
    commit: target.headCommit,
    reactions: [],
  };
  revise(target, { reviews: [...target.reviews, added] });
  return added;
}

export function approve(repo: Repo, number: number, options?: By & { body?: string }): Review {
  return review(repo, number, 'APPROVED', options);
}

export function requestChanges(repo: Repo, number: number, options?: By & { body?: string }): Review {
  return review(repo, number, 'CHANGES_REQUESTED', options);
}

export function addThread(
  repo: Repo,
  number: number,
  options: By & { path: string; line?: number; body: string },
): Thread {
  const { path, line = 1, body, by = MAINTAINER } = options;
  const target = pull(repo, number);
  const comments = [newText(repo, 'PRRC', by, body)];
  const thread = { id: newId(repo, 'PRRT').id, path, line, isResolved: false, commit: target.headCommit, comments };
  revise(target, { threads: [...target.threads, thread] });
  repo.site.readOnlyNodes.set(thread.id, () => ({
    __typename: 'PullRequestReviewThread',
    ...presentThread(target, thread),
  }));
  return thread;
}

export function replyToThread(repo: Repo, thread: Thread, body: string, { by = MAINTAINER }: By = {}): void {
  thread.comments.push(newText(repo, 'PRRC', by, body));
}

/** The review, or the comment in a review's thread, that has this id. */
export function reviewText(repo: Repo, id: string): Pick<Review, 'id' | 'reactions'> | undefined {
  return repo.pulls
    .flatMap(({ reviews, threads }) => [...reviews, ...threads.flatMap(({ comments }) => comments)])
    .find((text) => text.id === id);
}

export function resolveThread(_repo: Repo, thread: Thread): void {
  thread.isResolved = true;
}
