import type { Entry, Item } from '../../model/issue.js';
import type { Work } from '../../model/pull.js';
import { type Approval, type ItemRecord, inPhase } from '../../model/record.js';
import type { Context } from '../context.js';
import { withDispatch } from '../dispatch.js';
import { headOf, workOf } from '../step.js';
import { locksOf } from './locks.js';

/** The record of an issue as it comes off the queue. `undefined` while its earlier work is unknown. */
export function admitted(context: Context, item: Item, entry: Entry, approval: Approval): ItemRecord | undefined {
  const before = item.stored?.value ?? blankRecord(context, item, approval);
  const work = before.phase === 'done' ? {} : workOf(context, before);
  if (!work) return undefined;
  const sameText = before.approval.hash === approval.hash;
  const record: ItemRecord = {
    ...(before.phase === 'queued' ? before : newRound(before)),
    ...carriedWork(context, before, work),
    approval,
    locks: locksOf(context, entry),
    failures: sameText ? before.failures : 0,
  };
  if (record.pull !== undefined && sameText) return inPhase(record, 'gate', context.now);
  const cause = record.branch === undefined ? 'first' : 'resume';
  const working = inPhase({ ...record, pull: undefined, review: undefined }, 'working', context.now);
  return withDispatch(context, item, working, { kind: 'dispatch', stage: 'implement', cause }, true);
}

function blankRecord({ snapshot, base, now }: Context, item: Item, approval: Approval): ItemRecord {
  return {
    repository: snapshot.repository.databaseId,
    item: item.number,
    title: item.title,
    revision: 0,
    phase: 'queued',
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

/** A person has asked again, so every loop starts from nothing. A verdict on an unchanged commit still stands. */
function newRound(record: ItemRecord): ItemRecord {
  return {
    ...record,
    roundStart: record.dispatches.length,
    review: record.review && { ...record.review, objections: 0 },
    repairs: undefined,
    mergeTries: undefined,
    refusal: undefined,
    said: [],
  };
}

/** Pushed work is carried on, at whatever commit the writer who asked for it has left it. */
function carriedWork({ base }: Context, before: ItemRecord, work: Work): Partial<ItemRecord> {
  const usable = work.branch !== undefined && before.head !== undefined && (work.pull?.state ?? 'open') === 'open';
  if (!usable) return { base, branch: undefined, head: undefined, pull: undefined, review: undefined };
  return before.phase === 'queued' ? {} : { head: headOf(work) };
}
