import { z } from 'zod';
import type { Actor } from '../model/actor.js';
import type { Check, Pull, Thread, Work } from '../model/pull.js';
import { isJob, type Reported, ROLLUP, rollup, SUITES, selectMoreChecks, selectStepCount, suites } from './checks.js';
import { COMMENT, comment, noticeKeys } from './comments.js';
import { currentChecks } from './current-checks.js';
import { allNodes, type Reader, type Selection } from './reader.js';
import { ACTOR, actor, at, FORWARD, LABELS, labels, nodes, optional, type Page, page, time } from './shapes.js';

const THREADS = `${FORWARD} nodes { id isResolved }`;
const threads = page(z.object({ id: z.string(), isResolved: z.boolean() }));

const COMMIT = 'oid author { user { login } }';
const commit = z
  .object({ oid: z.string(), author: optional(at('user', optional(at('login', z.string())))) })
  .transform(({ oid, author }): Pull['commits'][number] => ({ sha: oid, login: author }));

const PULL = `
  id number url state isDraft baseRefName headRefOid author ${ACTOR} mergedBy ${ACTOR} mergedAt ${LABELS}
  mergeable mergeStateStatus reviewDecision isMergeQueueEnabled isInMergeQueue changedFiles
  commits(last: 100) { nodes { commit { ${COMMIT} } } }
  tip: commits(last: 1) { nodes { commit { oid ${ROLLUP} ${SUITES} } } }
  latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { id state body author ${ACTOR} } }
  reviewThreads(first: 100) { ${THREADS} }
  baseEvents: timelineItems(last: 20, itemTypes: [BASE_REF_CHANGED_EVENT, BASE_REF_FORCE_PUSHED_EVENT]) {
    nodes { __typename ... on BaseRefChangedEvent { createdAt } }
  }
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
  mergedAt: optional(time),
  labels,
  mergeable: z.enum(['MERGEABLE', 'CONFLICTING', 'UNKNOWN']),
  mergeStateStatus: z.string(),
  reviewDecision: optional(z.string()),
  isMergeQueueEnabled: z.boolean(),
  isInMergeQueue: z.boolean(),
  changedFiles: z.number(),
  commits: nodes(at('commit', commit)),
  tip: nodes(at('commit', z.object({ oid: z.string(), statusCheckRollup: rollup, checkSuites: suites }))),
  latestOpinionatedReviews: nodes(z.object({ id: z.string(), state: z.string(), body: z.string(), author: actor })),
  reviewThreads: threads,
  baseEvents: nodes(z.object({ __typename: z.string(), createdAt: optional(time) })),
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

/** `null` when the base is gone. */
export function selectCommitsAhead(base: string, head: string): Selection<Pull['commits'] | null> {
  return {
    name: 'CommitsAhead',
    fields: `ref(qualifiedName: $ref) { compare(headRef: $head) { commits(last: 100) { nodes { ${COMMIT} } } } }`,
    variables: { ref: ['String!', `refs/heads/${base}`], head: ['String!', head] },
    shape: at('ref', at('compare', at('commits', nodes(commit))).nullable()),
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
  const found = { branch: ref ? { id: ref.id, head: ref.target } : undefined };
  if (!node) return found;
  // Aimed at another branch, it lists the base's commits as its own, and their authors would pass for teammates.
  const misdirected = node.state === 'OPEN' && node.baseRefName !== base;
  const commits = misdirected ? ((await reader.read(selectCommitsAhead(base, node.headRefOid))) ?? []) : node.commits;
  return { ...found, pull: await toPull(reader, { ...node, commits }, viewpoint) };
}

async function toPull(reader: Reader, node: PullNode, viewpoint: Viewpoint): Promise<Pull> {
  const { id, number, url, author, mergedBy, mergedAt, mergeable, reviewDecision, changedFiles } = node;
  const [checks, allThreads] = await Promise.all([
    node.state === 'OPEN' ? checksOf(reader, node, viewpoint) : [],
    allNodes(node.reviewThreads, (cursor) => reader.read(selectMoreThreads(number, cursor))),
  ]);
  return {
    id,
    number,
    url,
    author,
    mergedBy,
    mergedAt,
    mergeable,
    reviewDecision,
    changedFiles,
    checks,
    labels: node.labels,
    state: ({ OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const)[node.state],
    draft: node.isDraft,
    base: node.baseRefName,
    baseRewritten: node.baseEvents.some(({ __typename }) => __typename === 'BaseRefForcePushedEvent'),
    head: node.headRefOid,
    mergeState: node.mergeStateStatus,
    queue: node.isInMergeQueue ? 'entered' : node.isMergeQueueEnabled ? 'required' : 'none',
    commits: node.commits,
    changeRequests: node.latestOpinionatedReviews.filter(({ state }) => state === 'CHANGES_REQUESTED'),
    openThreads: allThreads.flatMap((thread) => (thread.isResolved ? [] : thread.id)),
    notices: noticeKeys(node.comments, viewpoint.identities),
  };
}

async function checksOf(reader: Reader, node: PullNode, viewpoint: Viewpoint): Promise<Check[]> {
  const [tip] = node.tip;
  // Another commit's checks say nothing about this one.
  if (tip?.oid !== node.headRefOid) return [{ name: 'its last push', state: 'pending', at: 0 }];
  const jobs = await allNodes(tip.statusCheckRollup, (cursor) => reader.read(selectMoreChecks(tip.oid, cursor)));
  const withSteps = async (check: Reported): Promise<Check> => {
    const unstarted = check.state === 'failed' && isJob(check) && (await reader.read(selectStepCount(check.id))) === 0;
    return unstarted ? { ...check, state: 'unstarted' } : check;
  };
  const current = currentChecks(jobs, tip.checkSuites, viewpoint.isOwnWorkflow);
  const retargetedAt = node.baseEvents.findLast(({ __typename }) => __typename === 'BaseRefChangedEvent')?.createdAt;
  return Promise.all(againstThisBase(current, tip.checkSuites, retargetedAt).map(withSteps));
}

/** A `pull_request` run tests the merge with the base of its time, and a change of base starts no new one. */
function againstThisBase(checks: Reported[], runs: Reported[], retargetedAt = -Infinity): Reported[] {
  const outdated = runs.filter((run) => run.workflow?.event === 'pull_request' && run.at <= retargetedAt);
  return checks.filter(({ workflow }) => !outdated.some((run) => run.workflow?.runId === workflow?.runId));
}
