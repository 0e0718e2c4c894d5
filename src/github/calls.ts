import { z } from 'zod';
import { type Actor, isAmong } from '../model/actor.js';
import { clip } from '../model/clip.js';
import type { Config } from '../model/config.js';
import { hasMarker } from '../model/marker.js';
import { type Call, MAX_REQUEST_CHARS, poolLogin } from '../model/request.js';
import { requestIn } from '../model/text/mention.js';
import { allNodes, type Reader, type Selection } from './reader.js';
import { ACTOR, actor, at, FORWARD, nodes, optional, type Page, page, time } from './shapes.js';

interface Said {
  id: string;
  body: string;
  createdAt: number;
  author?: Actor;
}

/** The call that a comment, a review or a description makes, if it makes one. The pool's own comments never do. */
export function callIn({ id, body, createdAt, author }: Said, on: number, trigger: string): Call[] {
  if (!author || hasMarker(body) || !body.toLowerCase().includes(trigger.toLowerCase())) return [];
  const text = requestIn(body, trigger);
  return text === undefined
    ? []
    : [{ id, on, by: author, at: createdAt, text: clip(text, MAX_REQUEST_CHARS), reactable: id }];
}

const latest = nodes(at('updatedAt', time)).transform(([updatedAt]) => updatedAt ?? 0);
const LATEST = 'first: 1, orderBy: { field: UPDATED_AT, direction: DESC }';

const activity = z.object({ issues: latest, done: latest, pulls: latest, openPulls: latest });
export type Activity = z.infer<typeof activity>;

/** When each last changed. A comment counts, so this tells a tick whether there can be a new call. */
export function selectActivity(doneLabels: string[]): Selection<Activity> {
  return {
    name: 'Activity',
    fields: `issues(${LATEST}) { nodes { updatedAt } } done: issues(${LATEST}, labels: $done) { nodes { updatedAt } }
      pulls: pullRequests(${LATEST}) { nodes { updatedAt } } openPulls: pullRequests(${LATEST}, states: OPEN) { nodes { updatedAt } }`,
    variables: { done: ['[String!]', doneLabels] },
    shape: activity,
  };
}

export const ASSIGNMENTS = `timelineItems(last: 10, itemTypes: [ASSIGNED_EVENT]) {
  nodes { ... on AssignedEvent { id createdAt actor ${ACTOR} assignee { ... on User { login } ... on Bot { login } } } }
}`;
export const assignments = nodes(
  z
    .object({ id: z.string(), createdAt: time, actor, assignee: optional(at('login', optional(z.string()))) })
    .transform(({ id, createdAt, actor: by, assignee = '' }) => ({ id, at: createdAt, by, login: assignee })),
);

const SAID = `id body createdAt author ${ACTOR}`;
const said = z.object({ id: z.string(), body: z.string(), createdAt: time, author: actor });
const pull = said.extend({
  number: z.number(),
  updatedAt: time,
  isDraft: z.boolean(),
  isCrossRepository: z.boolean(),
  headRefName: z.string(),
  headRefOid: z.string(),
  reviews: nodes(said),
  reviewThreads: nodes(at('comments', nodes(said))),
  timelineItems: assignments,
});
type PullNode = z.infer<typeof pull>;

export function selectPullCalls(cursor?: string): Selection<Page<PullNode>> {
  return {
    name: 'PullCalls',
    fields: `pullRequests(first: 10, after: $cursor, states: OPEN, orderBy: { field: UPDATED_AT, direction: DESC }) {
      ${FORWARD} nodes {
        ${SAID} number updatedAt isDraft isCrossRepository headRefName headRefOid
        reviews(last: 10) { nodes { ${SAID} } }
        reviewThreads(last: 10) { nodes { comments(last: 5) { nodes { ${SAID} } } } }
        ${ASSIGNMENTS}
      }
    }`,
    variables: { cursor: ['String', cursor] },
    shape: at('pullRequests', page(pull)),
    weight: 10,
  };
}

/** So that a repository with hundreds of busy pull requests does not spend its quota on listening. */
const MAX_PAGES = 5;

export interface PullCallsQuestion {
  /** Pull requests that have not changed since then are not read. */
  changedSince: number;
  /** Calls from before this time do not count. */
  from: number;
  config: Config;
  identities: readonly Actor[];
}

/** What the listing of comments does not have: descriptions, reviews, their threads, assignments and new commits. */
export async function readPullCalls(reader: Reader, question: PullCallsQuestion): Promise<Call[]> {
  const { changedSince, from } = question;
  let pages = 0;
  const pulls = await allNodes(
    await reader.read(selectPullCalls()),
    (cursor) => reader.read(selectPullCalls(cursor)),
    (found) => ++pages >= MAX_PAGES || found.some(({ updatedAt }) => updatedAt < changedSince),
  );
  return pulls.flatMap((one) => callsOn(one, question)).filter((call) => call.at >= from);
}

function callsOn(node: PullNode, { config, identities }: PullCallsQuestion): Call[] {
  const { number: on, author, id } = node;
  // An agent writes its pull request's description, under whatever name its engine has.
  const byAgent = /^(cursor|auto)\//.test(node.headRefName) || (author?.bot && isAmong(author, identities));
  const written = [...(byAgent ? [] : [node]), ...node.reviews, ...node.reviewThreads.flat()];
  const assigned = node.timelineItems.flatMap(({ by, login, ...event }) =>
    by && login.toLowerCase() === poolLogin(config.mention)
      ? { ...event, on, by, text: config.mention, reactable: id }
      : [],
  );
  const reviewed =
    config.reviewHumanPrs && author?.bot === false && !byAgent && !node.isDraft && !node.isCrossRepository;
  return [
    ...written.flatMap((one) => callIn(one, on, config.mention)),
    ...assigned,
    ...(reviewed ? [{ id: `commit:${node.headRefOid}`, on, by: author, at: node.updatedAt, text: '' }] : []),
  ];
}

export function selectAssigned(login: string): Selection<number[]> {
  return {
    name: 'Assigned',
    fields:
      'issues(first: 100, states: OPEN, filterBy: { assignee: $login }, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { number } }',
    variables: { login: ['String!', login] },
    shape: at('issues', nodes(at('number', z.number()))),
  };
}
