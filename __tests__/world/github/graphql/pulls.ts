import { changes, diverge } from '../git.js';
import { closingIssues } from '../items.js';
import { latestOpinions, mergeable, mergeStateStatus, reviewDecision, rulesFor } from '../rules.js';
import { canWrite, iso, type Pull, type Review, type Thread } from '../state.js';
import { rollup } from './checks.js';
import { connect } from './connection.js';
import { ref } from './git.js';
import { itemFields } from './issues.js';
import { branchName } from './listings.js';
import { actor, type Fields, same, time } from './resolver.js';

const FILE_LIMIT = 3000;
const CHANGE_TYPES = { added: 'ADDED', removed: 'DELETED', modified: 'MODIFIED', renamed: 'RENAMED' };

const files = (pull: Pull) => changes(pull.baseCommit, pull.headCommit);
const isFork = ({ head }: Pull) => head.includes(':');

function presentReview(pull: Pull, review: Review) {
  const submittedAt = iso(review.submittedAt);
  const authorCanPushToRepository = canWrite(pull.repo, review.author);
  return { ...review, author: actor(review.author), submittedAt, createdAt: submittedAt, authorCanPushToRepository };
}

export function presentThread(pull: Pull, thread: Thread) {
  const isOutdated = thread.commit.tree[thread.path] !== pull.headCommit.tree[thread.path];
  const line = isOutdated ? null : thread.line;
  return {
    ...thread,
    isOutdated,
    line,
    originalLine: thread.line,
    comments: (args: object) => connect(thread.comments, args),
  };
}

export const pullFields: Fields<Pull> = {
  ...itemFields,
  ...same<Pull>('isDraft', 'isInMergeQueue', 'mergeCommit'),
  merged: ({ state }) => state === 'MERGED',
  mergedAt: ({ state, closedAt }) => time(state === 'MERGED' ? closedAt : null),
  mergedBy: ({ mergedBy }) => actor(mergedBy),
  headRef: ({ repo, head }) => ref(repo, head),
  headRefName: ({ head }) => branchName(head),
  headRefOid: ({ headCommit }) => headCommit.oid,
  baseRef: ({ repo, base }) => ref(repo, base),
  baseRefName: ({ base }) => base,
  baseRefOid: ({ baseCommit }) => baseCommit.oid,
  isCrossRepository: isFork,
  mergeable,
  mergeStateStatus,
  reviewDecision,
  isMergeQueueEnabled: (pull) => rulesFor(pull).mergeQueue,
  mergeQueueEntry: ({ isInMergeQueue, id }) => (isInMergeQueue ? { id: `MQE_${id}`, state: 'AWAITING_CHECKS' } : null),
  changedFiles: (pull) => files(pull).length,
  additions: (pull) => files(pull).reduce((sum, { additions }) => sum + additions, 0),
  deletions: (pull) => files(pull).reduce((sum, { deletions }) => sum + deletions, 0),
  files: (pull, args) =>
    connect(
      files(pull)
        .slice(0, FILE_LIMIT)
        .map((file) => ({ ...file, changeType: CHANGE_TYPES[file.status] })),
      args,
    ),
  commits: (pull, args) =>
    connect(
      diverge(pull.baseCommit, pull.headCommit).ahead.map((commit) => ({ commit })),
      args,
    ),
  statusCheckRollup: (pull, _, context) => rollup(pull.headCommit, context),
  latestOpinionatedReviews: (pull, args) =>
    connect(
      latestOpinions(pull, args.writersOnly).map((it) => presentReview(pull, it)),
      args,
    ),
  reviews: (pull, args) => {
    const wanted = pull.reviews.filter(
      ({ state, author }) => (args.states?.includes(state) ?? true) && (args.author ?? author) === author,
    );
    return connect(
      wanted.map((it) => presentReview(pull, it)),
      args,
    );
  },
  reviewThreads: (pull, args) =>
    connect(
      pull.threads.map((thread) => presentThread(pull, thread)),
      args,
    ),
  closingIssuesReferences: (pull, args) =>
    connect(
      closingIssues(pull).filter(({ repo }) => repo.settings.readable),
      args,
    ),
};
