import { z } from 'zod';
import type { Actor } from '../model/actor.js';
import type { Check, Pull, Thread, Work } from '../model/pull.js';
import {
  currentChecks,
  type Reported,
  ROLLUP,
  rollup,
  SUITES,
  selectMoreChecks,
  selectStepCount,
  suites,
} from './checks.js';
import { COMMENT, comment, noticeKeys } from './comments.js';
import { allNodes, type Reader, type Selection } from './reader.js';
import { ACTOR, actor, at, FORWARD, LABELS, labels, nodes, optional, type Page, page } from './shapes.js';

const THREADS = `${FORWARD} nodes { id isResolved }`;
const threads = page(z.object({ id: z.string(), isResolved: z.boolean() }));

const PULL = `
  id number url state isDraft baseRefName headRefOid author ${ACTOR} mergedBy ${ACTOR} ${LABELS}
  mergeable mergeStateStatus reviewDecision isMergeQueueEnabled isInMergeQueue changedFiles
  commits(last: 100) { nodes { commit { oid author { user { login } } } } }
  tip: commits(last: 1) { nodes { commit { oid ${ROLLUP} ${SUITES} } } }
  latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { id state body author ${ACTOR} } }
  reviewThreads(first: 100) { ${THREADS} }
  comments(last: 5) { nodes { ${COMMENT} } }`;

const pull = z.object({
  id: z.string(),
  number: z.number(),
  url: z.string(),
  state: z.enum(['OPEN', 'MERGED', 'CLOSED']),
  isDraft: z.boolean(),
  baseRefName: z.string(),
  headRefOid: z.string(),
  author: actor,
  mergedBy: actor,
  labels,
  mergeable: z.enum(['MERGEABLE', 'CONFLICTING', 'UNKNOWN']),
  mergeStateStatus: z.string(),
  reviewDecision: optional(z.string()),
  isMergeQueueEnabled: z.boolean(),
  isInMergeQueue: z.boolean(),
  changedFiles: z.number(),
  commits: nodes(
    at('commit', z.object({ oid: z.string(), author: optional(at('user', optional(at('login', z.string())))) })),
  ),
  tip: nodes(at('commit', z.object({ oid: z.string(), statusCheckRollup: rollup, checkSuites: suites }))),
  latestOpinionatedReviews: nodes(z.object({ id: z.string(), state: z.string(), body: z.string(), author: actor })),
  reviewThreads: threads,
  comments: nodes(comment),
});
type PullNode = z.infer<typeof pull>;

const outline = z.object({
  number: z.number(),
  state: z.string(),
  baseRefName: z.string(),
  isCrossRepository: z.boolean(),
});
const work = z.object({
  ref: z.object({ id: z.string(), target: at('oid', z.string()) }).nullable(),
  all: nodes(outline),
  latest: nodes(pull),
});

const NEWEST_FIRST = 'headRefName: $branch, orderBy: { field: CREATED_AT, direction: DESC }';

/** The latest pull request is nearly always the one, so it is read whole at once. */
export function selectWork(branch: string): Selection<z.infer<typeof work>> {
  return {
    name: 'Work',
    fields: `ref(qualifiedName: $ref) { id target { oid } }
      all: pullRequests(first: 100, ${NEWEST_FIRST}) { nodes { number state baseRefName isCrossRepository } }
      latest: pullRequests(first: 1, ${NEWEST_FIRST}) { nodes { ${PULL} } }`,
    variables: { ref: ['String!', `refs/heads/${branch}`], branch: ['String!', branch] },
    shape: work,
    weight: 3,
  };
}

export function selectPull(number: number): Selection<PullNode> {
  return {
    name: 'Pull',
    fields: `pullRequest(number: $number) { ${PULL} }`,
    variables: { number: ['Int!', number] },
    shape: at('pullRequest', pull),
    weight: 3,
  };
}

export function selectMoreThreads(
  number: number,
  cursor: string,
): Selection<Page<{ id: string; isResolved: boolean }>> {
  return {
    name: 'MoreThreads',
    fields: `pullRequest(number: $number) { reviewThreads(first: 100, after: $cursor) { ${THREADS} } }`,
    variables: { number: ['Int!', number], cursor: ['String!', cursor] },
    shape: at('pullRequest', at('reviewThreads', threads)),
  };
}

export function selectThread(id: string): Selection<Thread> {
  return {
    name: 'Thread',
    root: true,
    fields: `node(id: $id) { ... on PullRequestReviewThread { path line remarks: comments(first: 50) { nodes { body author ${ACTOR} } } } }`,
    variables: { id: ['ID!', id] },
    shape: z.object({
      path: z.string(),
      line: optional(z.number()),
      remarks: nodes(z.object({ body: z.string(), author: actor })),
    }),
    weight: 0.5,
  };
}

export interface Viewpoint {
  identities: readonly Actor[];
  /** Whether a workflow file is the pool's own. */
  isOwnWorkflow(file: string): boolean;
}

export async function readWork(reader: Reader, branch: string, base: string, viewpoint: Viewpoint): Promise<Work> {
  const { ref, all, latest } = await reader.read(selectWork(branch));
  // A fork can have a branch of the same name.
  const own = all.filter(({ isCrossRepository }) => !isCrossRepository);
  const open = own.filter(({ state }) => state === 'OPEN');
  const number = (open.find(({ baseRefName }) => baseRefName === base) ?? open[0] ?? own[0])?.number;
  const node = latest.find((one) => one.number === number) ?? (number && (await reader.read(selectPull(number))));
  return {
    branch: ref ? { id: ref.id, head: ref.target } : undefined,
    pull: node ? await toPull(reader, node, viewpoint) : undefined,
  };
}

async function toPull(reader: Reader, node: PullNode, viewpoint: Viewpoint): Promise<Pull> {
  const { id, number, url, author, mergedBy, mergeable, reviewDecision, changedFiles } = node;
  const [checks, allThreads] = await Promise.all([
    node.state === 'OPEN' ? checksOf(reader, node, viewpoint) : [],
    allNodes(node.reviewThreads, (cursor) => reader.read(selectMoreThreads(number, cursor))),
  ]);
  return {
    ...{ id, number, url, author, mergedBy, mergeable, reviewDecision, changedFiles, checks, labels: node.labels },
    state: ({ OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const)[node.state],
    draft: node.isDraft,
    base: node.baseRefName,
    head: node.headRefOid,
    mergeState: node.mergeStateStatus,
    queue: node.isInMergeQueue ? 'entered' : node.isMergeQueueEnabled ? 'required' : 'none',
    commits: node.commits.map(({ oid, author: login }) => ({ sha: oid, login })),
    changeRequests: node.latestOpinionatedReviews.filter(({ state }) => state === 'CHANGES_REQUESTED'),
    openThreads: allThreads.flatMap((thread) => (thread.isResolved ? [] : thread.id)),
    notices: noticeKeys(node.comments, viewpoint.identities),
  };
}

async function checksOf(reader: Reader, { tip: [tip], headRefOid }: PullNode, viewpoint: Viewpoint): Promise<Check[]> {
  // Another commit's checks say nothing about this one.
  if (tip?.oid !== headRefOid) return [{ name: 'its last push', state: 'pending', at: 0 }];
  const jobs = await allNodes(tip.statusCheckRollup, (cursor) => reader.read(selectMoreChecks(tip.oid, cursor)));
  const withSteps = async (check: Reported): Promise<Check> => {
    const unstarted =
      check.state === 'failed' && check.workflow && check.id && (await reader.read(selectStepCount(check.id))) === 0;
    return unstarted ? { ...check, state: 'unstarted' } : check;
  };
  return Promise.all(currentChecks(jobs, tip.checkSuites, viewpoint.isOwnWorkflow).map(withSteps));
}
