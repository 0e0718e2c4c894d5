/**
 * GitHub cannot make an edit conditional, so two ticks can write one record from the same revision. The first wins:
 * the second learns from the comment's history what it has overwritten, puts that back, and leaves the item alone.
 */

import { recordAmong } from '../github/comments.js';
import { isFault } from '../github/errors.js';
import { selectIssue } from '../github/items.js';
import { addRecord, editComment } from '../github/mutations.js';
import type { Item } from '../model/issue.js';
import { sameJson } from '../model/json.js';
import { markerValue } from '../model/marker.js';
import { type ItemRecord, RECORD } from '../model/record.js';
import { fitted } from '../model/record-size.js';
import { SECOND } from '../model/time.js';
import { backoffMs, withRetries } from '../net/transport.js';
import { renderRecord } from '../report/record-comment.js';
import type { Observer } from './observer.js';

/** A crash can come before the putting back, so a record that was read longer ago than this is read again first. */
const FRESH_MS = 10 * SECOND;

/** Whether another tick has written the record while this one was held up. */
export async function isOvertaken(observer: Observer, item: Item): Promise<boolean> {
  if (observer.session.now() - (observer.seenAt.get(item.number) ?? 0) < FRESH_MS) return false;
  const fresh = await observer.item(observer.session.github.reader.read(selectIssue(item.number)));
  return revisionOf(fresh) > revisionOf(item);
}

/** The item with its record saved, or `undefined` if another tick was first. */
export async function saveRecord(observer: Observer, item: Item, record: ItemRecord): Promise<Item | undefined> {
  const { stored } = item;
  const value = fitted({ ...record, revision: revisionOf(item) + 1 });
  if (!stored) return withFirstRecord(observer, item, value);
  const editedAt = await replace(observer, stored.commentId, renderRecord(value), revisionOf(item));
  return editedAt === undefined ? undefined : { ...item, stored: { ...stored, editedAt, value } };
}

async function withFirstRecord({ session, trust }: Observer, item: Item, value: ItemRecord): Promise<Item> {
  const comments = await session.github.writer.write(addRecord(item.id, renderRecord(value)));
  const found = recordAmong(comments, item.number, trust);
  if (found.stored) return { ...item, ...found };
  throw new Error('Its record was written but does not read back as the pool\'s. Check who "github-token" belongs to.');
}

/** The time of the edit, or `undefined` if it replaced a record past this revision, which is then put back. */
async function replace(observer: Observer, id: string, body: string, revision: number): Promise<number | undefined> {
  const { editedAt, versions } = await observer.session.github.writer.write(editComment(id, body));
  for (const version of versions.filter((one) => one !== body)) {
    const other = markerValue(RECORD, version);
    if (!other || other.revision <= revision || sameJson(other, markerValue(RECORD, body))) continue;
    await withRetries(
      observer.session.settings.transport,
      () => replace(observer, id, version, other.revision),
      (error, attempt) => (isFault(error, 'outage') ? backoffMs(attempt) : undefined),
    );
    return undefined;
  }
  return editedAt;
}

function revisionOf(item: Item | null): number {
  return item?.stored?.value.revision ?? 0;
}
