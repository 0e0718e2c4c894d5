import type { Item } from '../model/issue.js';
import type { Approval, ItemRecord, Phase } from '../model/record.js';
import type { Context } from './context.js';

/** The record of an item that the pool has had nothing to do with yet. */
export function blankRecord(
  { snapshot, base, now }: Context,
  item: Pick<Item, 'number' | 'title'>,
  approval: Approval,
  phase: Phase,
): ItemRecord {
  return {
    repository: snapshot.repository.databaseId,
    item: item.number,
    title: item.title,
    revision: 0,
    phase,
    since: now,
    approval,
    base,
    locks: [],
    failures: 0,
    dispatches: [],
    roundStart: 0,
    outbox: [],
    said: [],
  };
}
