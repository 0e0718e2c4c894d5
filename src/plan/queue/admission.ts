import type { Entry, Item } from '../../model/issue.js';
import type { Work } from '../../model/pull.js';
import { type Approval, type ItemRecord, inPhase, isWaitingInQueue } from '../../model/record.js';
import { blankRecord } from '../blank.js';
import type { Context } from '../context.js';
import { withDispatch } from '../dispatch.js';
import { headOf, workOf } from '../step.js';
import { wayInOf } from './entrance.js';
import { locksOf } from './locks.js';

/** The record of an issue as it comes off the queue. `undefined` while its earlier work is unknown. */
export function admitted(context: Context, item: Item, entry: Entry, approval: Approval): ItemRecord | undefined {
  const before = item.stored?.value ?? blankRecord(context, item, approval, 'released');
  const sameText = before.approval.hash === approval.hash;
  const record: ItemRecord = {
    ...(isWaitingInQueue(before) ? before : newRound(before)),
    approval,
    locks: locksOf(context, entry),
    failures: sameText ? before.failures : 0,
  };
  const way = wayInOf(context, entry);
  if (way !== 'ready') return triaged(context, item, { ...record, summoned: way === 'summoned' || record.summoned });

  const work = before.phase === 'done' ? {} : workOf(context, before);
  if (!work) return undefined;
  const carried = { ...record, ...carriedWork(context, before, work) };
  if (carried.pull !== undefined && sameText) return inPhase(carried, 'gate', context.now);
  const cause = carried.branch === undefined ? 'first' : 'resume';
  const working = inPhase({ ...carried, pull: undefined, review: undefined }, 'working', context.now);
  return withDispatch(context, item, working, { kind: 'dispatch', stage: 'implement', cause }, true);
}

/** An answered question goes back to the refiner. Everything else is judged afresh. */
function triaged(context: Context, item: Item, before: ItemRecord): ItemRecord {
  const { triage = { rounds: 0 } } = before;
  const stage = before.triage?.question === undefined ? 'classify' : 'refine';
  // Work that an earlier round left is let go, since the issue may become something else.
  const fresh = { ...before, ...carriedWork(context, before, {}), triage: { ...triage, next: stage } } as const;
  return withDispatch(
    context,
    item,
    inPhase(fresh, 'triage', context.now),
    { kind: 'dispatch', stage, cause: 'first' },
    true,
  );
}

/** A person has asked again, so every loop starts from nothing. A verdict on an unchanged commit still stands. */
function newRound(record: ItemRecord): ItemRecord {
  return {
    ...record,
    roundStart: record.dispatches.length,
    review: record.review && { ...record.review, objections: 0 },
    triage: undefined,
    followUpsDue: undefined,
    debts: undefined,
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
