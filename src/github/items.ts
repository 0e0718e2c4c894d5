import { z } from 'zod';
import type { Item } from '../model/issue.js';
import { hasMarker } from '../model/marker.js';
import { originOf } from '../model/origin.js';
import {
  type Comment,
  comment,
  commentsBackTo,
  latestComments,
  noticeKeys,
  recordAmong,
  type Trust,
} from './comments.js';
import { PULL_STATE, pullState, pullStateFields } from './pull-state.js';
import { allNodes, isAbsent, type Reader, type Selection } from './reader.js';
import {
  ACTOR,
  actor,
  at,
  BACKWARD,
  issueState,
  LABELS,
  labels,
  type Page,
  page,
  STATE,
  stateFields,
  time,
} from './shapes.js';

const EVENT_TYPES = 'itemTypes: [LABELED_EVENT, RENAMED_TITLE_EVENT]';
const EVENTS = `${BACKWARD} nodes {
  ... on LabeledEvent { createdAt actor ${ACTOR} label { name } }
  ... on RenamedTitleEvent { createdAt actor ${ACTOR} }
}`;
const event = z.object({ createdAt: time, actor, label: at('name', z.string()).optional() });
type Event = z.infer<typeof event>;

const SHARED = `id number title body createdAt updatedAt author ${ACTOR} repository { databaseId } ${LABELS} ${latestComments(20)}`;
const shared = z.object({
  id: z.string(),
  number: z.number(),
  title: z.string(),
  body: z.string(),
  createdAt: time,
  updatedAt: time,
  author: actor,
  repository: at('databaseId', z.number()),
  labels,
  comments: page(comment),
});

const issue = shared
  .extend({ ...stateFields, timelineItems: page(event) })
  .transform((node) => ({ ...node, state: issueState(node), pull: undefined }));

const pull = shared
  .extend({ ...pullStateFields, branch: z.string(), base: z.string(), fromFork: z.boolean() })
  .transform(({ branch, base, fromFork, ...node }) => {
    const timelineItems: Page<Event> = { nodes: [] };
    return { ...node, state: pullState(node), pull: { branch, base, fromFork }, timelineItems };
  });

export type IssueNode = z.infer<typeof issue | typeof pull>;

/** By number, because a listing can be seconds behind and this is what decisions are made from. */
export function selectIssue(number: number): Selection<IssueNode | null> {
  return {
    name: 'Item',
    fields: `issueOrPullRequest(number: $number) {
      ... on Issue { ${SHARED} ${STATE} timelineItems(last: 100, ${EVENT_TYPES}) { ${EVENTS} } }
      ... on PullRequest { ${SHARED} ${PULL_STATE} branch: headRefName base: baseRefName fromFork: isCrossRepository }
    }`,
    variables: { number: ['Int!', number] },
    shape: at('issueOrPullRequest', z.union([issue, pull]).nullable()),
    tolerates: isAbsent,
  };
}

export function olderEvents(number: number, cursor: string): Selection<Page<Event>> {
  return {
    name: 'OlderEvents',
    fields: `issue(number: $number) { timelineItems(last: 100, before: $cursor, ${EVENT_TYPES}) { ${EVENTS} } }`,
    variables: { number: ['Int!', number], cursor: ['String!', cursor] },
    shape: at('issue', at('timelineItems', page(event))),
  };
}

/** `null` for an issue that was deleted or transferred. */
export async function toItem(reader: Reader, node: IssueNode | null, trust: Trust): Promise<Item | null> {
  if (node?.repository !== trust.repositoryId) return null;
  const { id, number, title, body, createdAt, updatedAt, author, state } = node;
  const [comments, events] = await Promise.all([
    commentsBackTo(reader, number, node.comments, (one) => {
      const { stored, unreadable } = recordAmong([one], number, trust);
      return Boolean(stored ?? unreadable);
    }),
    allNodes(node.timelineItems, (cursor) => reader.read(olderEvents(number, cursor))),
  ]);
  const acts = events
    .map(({ createdAt: when, actor: by, label }) => ({ at: when, by, label }))
    .sort((a, b) => a.at - b.at);
  const found = recordAmong(comments, number, trust);
  return {
    id,
    number,
    title,
    body,
    createdAt,
    updatedAt,
    author,
    state,
    labels: node.labels,
    pull: node.pull,
    origin: originOf(node, trust.identities),
    remarks: comments.flatMap((one) =>
      hasMarker(one.body) ? [] : { by: one.author, at: one.createdAt, body: one.body },
    ),
    labellings: acts.flatMap(({ label, ...act }) => (label === undefined ? [] : { ...act, label })),
    renames: acts.filter(({ label }) => label === undefined),
    ...found,
    duplicates: [...found.duplicates, ...repeatedNotices(comments, trust)],
    notices: noticeKeys(comments, trust.identities),
  };
}

/** Two ticks at once can each post the same notice. The first is kept. */
function repeatedNotices(comments: readonly Comment[], { identities }: Trust): string[] {
  const keys = new Set<string>();
  return comments.flatMap((one) => {
    const [key] = noticeKeys([one], identities);
    if (key === undefined) return [];
    if (keys.has(key)) return one.id;
    keys.add(key);
    return [];
  });
}
