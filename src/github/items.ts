import { z } from 'zod';
import type { Item } from '../model/issue.js';
import { comment, commentsBackTo, latestComments, noticeKeys, recordAmong, type Trust } from './comments.js';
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

const issue = z.object({
  id: z.string(),
  number: z.number(),
  title: z.string(),
  body: z.string(),
  ...stateFields,
  createdAt: time,
  updatedAt: time,
  repository: at('databaseId', z.number()),
  labels,
  comments: page(comment),
  timelineItems: page(event),
});
export type IssueNode = z.infer<typeof issue>;

/** By number, because a listing can be seconds behind and this is what decisions are made from. */
export function selectIssue(number: number): Selection<IssueNode | null> {
  return {
    name: 'Item',
    fields: `issue(number: $number) {
      id number title body ${STATE} createdAt updatedAt repository { databaseId } ${LABELS} ${latestComments(20)}
      timelineItems(last: 100, ${EVENT_TYPES}) { ${EVENTS} }
    }`,
    variables: { number: ['Int!', number] },
    shape: at('issue', issue.nullable()),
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
  const { id, number, title, body, createdAt, updatedAt } = node;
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
  return {
    ...{ id, number, title, body, createdAt, updatedAt, labels: node.labels, state: issueState(node) },
    labellings: acts.flatMap(({ label, ...act }) => (label === undefined ? [] : { ...act, label })),
    renames: acts.filter(({ label }) => label === undefined),
    ...recordAmong(comments, number, trust),
    notices: noticeKeys(comments, trust.identities),
  };
}
