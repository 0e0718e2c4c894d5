import { z } from 'zod';
import { type Actor, isAmong } from '../model/actor.js';
import type { Item } from '../model/issue.js';
import { type MarkerFormat, markerValue, readMarker } from '../model/marker.js';
import { NOTICE } from '../model/notice.js';
import { newerRecord, RECORD } from '../model/record.js';
import { allNodes, type Reader, type Selection } from './reader.js';
import { ACTOR, actor, at, BACKWARD, type Page, page, time } from './shapes.js';

/** Whose markers count, and for which repository. */
export interface Trust {
  identities: readonly Actor[];
  repositoryId: number;
}

export const COMMENT = `id body createdAt updatedAt author ${ACTOR}`;
export const comment = z.object({ id: z.string(), body: z.string(), createdAt: time, updatedAt: time, author: actor });
export type Comment = z.infer<typeof comment>;

export function latestComments(count: number): string {
  return `comments(last: ${count}) { ${BACKWARD} nodes { ${COMMENT} } }`;
}

export function olderComments(number: number, cursor: string): Selection<Page<Comment>> {
  const older = `comments(last: 100, before: $cursor) { ${BACKWARD} nodes { ${COMMENT} } }`;
  return {
    name: 'OlderComments',
    fields: `issueOrPullRequest(number: $number) { ... on Issue { ${older} } ... on PullRequest { ${older} } }`,
    variables: { number: ['Int!', number], cursor: ['String!', cursor] },
    shape: at('issueOrPullRequest', at('comments', page(comment))),
    weight: 3,
  };
}

/** An issue's comments, oldest first, read backwards as far as the one that is sought. */
export async function commentsBackTo(
  reader: Reader,
  number: number,
  latest: Page<Comment>,
  isSought: (comment: Comment) => boolean,
): Promise<Comment[]> {
  const reversed = ({ nodes, cursor }: Page<Comment>): Page<Comment> => ({ nodes: nodes.toReversed(), cursor });
  const older = async (cursor: string): Promise<Page<Comment>> =>
    reversed(await reader.read(olderComments(number, cursor)));
  return (await allNodes(reversed(latest), older, (found) => found.some(isSought))).reverse();
}

export function ownMarker<T>(
  format: MarkerFormat<T>,
  { author, body }: Pick<Comment, 'author' | 'body'>,
  identities: readonly Actor[],
): T | undefined {
  return isAmong(author, identities) ? markerValue(format, body) : undefined;
}

export function noticeKeys(comments: readonly Comment[], identities: readonly Actor[]): string[] {
  return comments.flatMap((one) => ownMarker(NOTICE, one, identities)?.key ?? []);
}

/** Of several records, the oldest comment is kept, with the content of the one that has come furthest. */
export function recordAmong(
  comments: readonly Comment[],
  item: number,
  trust: Trust,
): Pick<Item, 'stored' | 'unreadable' | 'duplicates'> {
  const readings = comments.flatMap((one) => {
    const reading = isAmong(one.author, trust.identities) ? readMarker(RECORD, one.body) : undefined;
    return reading ? { comment: one, ...reading } : [];
  });
  const unreadable = readings.find((reading) => 'problem' in reading)?.problem;
  if (unreadable) return { unreadable, duplicates: [] };
  // A transferred issue brings along the record of the issue that it was.
  const records = readings
    .filter((reading) => 'value' in reading)
    .filter(({ value }) => value.item === item && value.repository === trust.repositoryId);
  const [kept, ...extra] = records;
  if (!kept) return { duplicates: [] };
  const value = extra.reduce((best, { value: other }) => newerRecord(other, best), kept.value);
  return {
    stored: { commentId: kept.comment.id, editedAt: kept.comment.updatedAt, value },
    duplicates: extra.map((record) => record.comment.id),
  };
}
