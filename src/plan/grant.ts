import type { Ledger } from '../model/facts.js';
import { readMetadata } from '../model/metadata/index.js';
import { isOpen } from '../model/order.js';
import type { PullAction } from '../model/plan.js';
import { priorityOf } from '../model/priority.js';
import { type ItemRecord, liveDispatch, MAX_DISPATCHES, roundOf, withLastDispatch } from '../model/record.js';
import { START_SETTLES_MS } from './advance.js';
import { stillApproved } from './approval.js';
import { issueShortfall, poolShortfall, reservedFor } from './budget.js';
import { type Capacity, holdsSlot } from './capacity.js';
import type { Context } from './context.js';
import { startOf, withDispatch } from './dispatch.js';
import { block, park, thenRequeue } from './handover.js';
import { undoDispatch, withMergeTry } from './outcome.js';
import { type DispatchWish, type ItemStep, type Step, unknown } from './step.js';

/** Grants what the items in flight wish for, by priority, as far as the pool's bounds allow. */
export function grantWishes(context: Context, capacity: Capacity): void {
  const rank = ({ item }: ItemStep): number =>
    priorityOf(item.labels, context.config.labels, readMetadata(item.body, context.snapshot.repository.name).priority);
  const wishing = [...capacity.steps.values()].filter(({ wish }) => wish).map((step) => ({ step, rank: rank(step) }));
  for (const { step } of wishing.sort(
    (one, other) => one.rank - other.rank || one.step.item.number - other.step.item.number,
  )) {
    const granted = grant(context, capacity, step);
    const did = [...(step.did ?? []), ...(granted.did ?? [])];
    capacity.take({ ...granted, item: step.item, chores: step.chores, did });
  }
}

function grant(context: Context, capacity: Capacity, step: ItemStep): Step {
  const { wish, record } = step;
  const { paused, order } = context.snapshot.orders;
  if (wish?.kind === 'restart' && (paused || (liveDispatch(record)?.admits && !isOpen(order))))
    return abandonStart(context, record);
  if (paused || !wish) return { record, awaits: 'pool', why: 'Waits for the pool to be resumed.' };
  if (wish.kind === 'act') return grantAction(context, capacity, step, wish.action);

  const verdict = stillApproved(context, step.item, record.approval);
  if (!verdict) return unknown(record, 'who edited it');
  if ('refusal' in verdict) {
    if (wish.kind === 'restart') return abandonStart(context, record);
    return block(context, record, {
      key: 'edited',
      what: verdict.refusal,
      next: `Check its text, ${thenRequeue(context)}.`,
    });
  }
  const approved = { ...step, record: { ...record, approval: verdict.approval } };
  return wish.kind === 'restart'
    ? grantRestart(context, capacity, approved)
    : grantDispatch(context, capacity, approved, wish);
}

function grantAction(context: Context, capacity: Capacity, { record, why }: Step, action: PullAction): Step {
  if (!context.need('recheck', null)) return unknown(record, 'the order');
  const granted = { awaits: 'ci' as const, why, did: [why], action };
  if (action.kind === 'enqueue') return { ...granted, record: withMergeTry(record, action.commit, context.now) };
  if (action.kind !== 'merge') return { ...granted, record: { ...record, repairs: (record.repairs ?? 0) + 1 } };
  // Each merge moves the base, and the next is judged against where it then stands.
  if (capacity.count((other) => other.action?.kind === 'merge') > 0)
    return waits(record, 'Waits for its turn to merge.');
  return { ...granted, record };
}

function grantRestart(context: Context, capacity: Capacity, step: ItemStep): Step {
  const dispatch = liveDispatch(step.record);
  const until = context.snapshot.orders.order?.bounds.until;
  if (!dispatch || (dispatch.admits && context.now >= (until ?? Infinity))) return abandonStart(context, step.record);
  const started = capacity.count((other) => !other.wish && liveDispatch(other.record) !== undefined);
  const ledger = capacity.ledger();
  if (!ledger) return unknown(step.record, 'the spend so far');
  // The order may have been replaced by a tighter one since the claim.
  const spend = capacity.spend(ledger);
  const without = { ...spend, reservedUsd: spend.reservedUsd - dispatch.capUsd };
  if (started >= context.slots || poolShortfall(context, without, dispatch.capUsd))
    return abandonStart(context, step.record);
  return start(context, capacity, step, withLastDispatch(step.record, { ...dispatch, at: context.now }));
}

function abandonStart(context: Context, record: ItemRecord): Step {
  if (context.now - (liveDispatch(record)?.at ?? 0) < START_SETTLES_MS)
    return unknown(record, 'whether its agent started');
  const why = 'Took back a claim whose agent never started.';
  return { record: undoDispatch(record, context.now), awaits: 'pool', why, did: [why], unknown: true };
}

function grantDispatch(context: Context, capacity: Capacity, step: ItemStep, wish: DispatchWish): Step {
  const { record, item } = step;
  if (record.dispatches.length >= MAX_DISPATCHES) {
    const what = `It has had ${MAX_DISPATCHES} runs, the most for one issue.`;
    return block(context, record, {
      key: 'worn',
      what,
      next: 'Finish it yourself, or open a new issue for what is left.',
    });
  }
  const live = capacity.count((other) => liveDispatch(other.record) !== undefined);
  if (live >= context.slots || (!holdsSlot(context, step) && capacity.freeSlots() <= 0))
    return waits(record, 'Waits for a free slot.');
  if (wish.cause === 'behind' && capacity.count((other) => other.item !== item && isUpdating(other)) > 0) {
    return waits(record, 'Is behind its base, and waits for the pull request ahead of it to merge.');
  }
  const next = withDispatch(context, item, record, wish);
  const ledger = capacity.ledger();
  // Asked for now, so that they are read side by side with the ledger.
  const started = start(context, capacity, step, next);
  if (!ledger) return unknown(record, 'the spend so far');
  return overBudget(context, capacity, ledger, record, next) ?? started;
}

function start(context: Context, capacity: Capacity, { item, record, why }: ItemStep, next: ItemRecord): Step {
  const dispatch = liveDispatch(next);
  const allowed = dispatch && capacity.engineAllows(dispatch.engine);
  if (typeof allowed === 'string') return waits(record, allowed);
  const rechecked = context.need('recheck', null);
  const action = startOf(context, item, next);
  if (!allowed || !rechecked || !action) return unknown(record, 'all that its next run needs');
  return { record: next, awaits: 'agent', why: `The ${dispatch?.stage} agent is at work.`, did: [why], action };
}

function overBudget(
  context: Context,
  capacity: Capacity,
  ledger: Ledger,
  record: ItemRecord,
  next: ItemRecord,
): Step | undefined {
  const own = issueShortfall(context, next);
  if (own) {
    return block(context, record, {
      key: 'budget',
      what: own.message,
      next: `Raise "budget.per-issue-usd", ${thenRequeue(context)}.`,
    });
  }
  const short = poolShortfall(
    context,
    capacity.spend(ledger),
    reservedFor(context, next) - reservedFor(context, record),
  );
  if (!short) return undefined;
  // Runs usually end well under their caps, and a day's spend ages out.
  if (short.bound === 'day' || capacity.count((other) => liveDispatch(other.record) !== undefined) > 0) {
    return waits(record, short.message);
  }
  return park(context, record, {
    key: 'order-budget',
    what: short.message,
    next: 'Run "start" with a new budget, and the pool goes on.',
  });
}

/** Updating several at once would be wasted: the first to merge leaves the rest behind again. */
function isUpdating({ record, awaits }: Step): boolean {
  const fixes = [...roundOf(record), liveDispatch(record)].filter((dispatch) => dispatch?.stage === 'fix');
  return record.phase === 'gate' && (awaits === 'agent' || awaits === 'ci') && fixes.at(-1)?.cause === 'behind';
}

function waits(record: ItemRecord, why: string): Step {
  return { record, awaits: 'pool', why };
}
