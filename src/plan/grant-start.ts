import { START_SETTLES_MS } from '../model/dispatch.js';
import type { Ledger } from '../model/facts.js';
import type { Item } from '../model/issue.js';
import { hasLabel } from '../model/labels.js';
import { mergedSince } from '../model/ledger.js';
import {
  type ItemRecord,
  isInFlight,
  liveDispatch,
  MAX_DISPATCHES,
  roundOf,
  withLastDispatch,
} from '../model/record.js';
import { withoutAside } from './asides/asides.js';
import { closedByOrder } from './bounds.js';
import { issueShortfall, poolShortfall, reservedFor, shareShortfall } from './budget.js';
import { type Capacity, holdsSlot } from './capacity.js';
import { type Context, isRechecked } from './context.js';
import { startOf, withDispatch } from './dispatch.js';
import { block, type Handover, park, thenRequeue } from './handover.js';
import { undoDispatch } from './outcome.js';
import { agentAtWork, type DispatchWish, type ItemStep, type Step, unknown, waits } from './step.js';

/** The record has a dispatch that its engine has never heard of. */
export function grantRestart(context: Context, capacity: Capacity, step: ItemStep): Step {
  const dispatch = liveDispatch(step.record);
  if (!dispatch || (dispatch.admits && closedByOrder(context))) return abandonStart(context, step.record);
  const started = capacity.count((other) => !other.wish && liveDispatch(other.record) !== undefined);
  const ledger = capacity.ledger();
  if (!ledger) return unknown(step.record, 'the spend so far');
  // The order may have been replaced by a tighter one since the claim.
  const spend = capacity.spend(ledger);
  const without = { ...spend, reservedUsd: spend.reservedUsd - dispatch.capUsd };
  const outgrown =
    dispatch.admits && (isOutsideOrder(context, capacity, ledger, step.item) || hasLostLock(capacity, step));
  if (outgrown || started >= context.slots || poolShortfall(context, without, dispatch.capUsd))
    return abandonStart(context, step.record);
  return start(context, capacity, step, withLastDispatch(step.record, { ...dispatch, at: context.now }));
}

/** Whether the order has no place for this issue, which is already counted as in flight. */
function isOutsideOrder(context: Context, capacity: Capacity, ledger: Ledger, { labels }: Item): boolean {
  const { order } = context.snapshot.orders;
  const { onlyLabel, maxMerges = Infinity } = order?.bounds ?? {};
  if (onlyLabel !== undefined && !hasLabel(labels, onlyLabel)) return true;
  const inFlight = capacity.inFlight();
  return capacity.freeSlots() < 0 || mergedSince(ledger, order?.startedAt ?? 0).length + inFlight > maxMerges;
}

/** A claim whose reply was lost may have been passed over, and its lock given to the next in line. */
function hasLostLock(capacity: Capacity, { record }: Step): boolean {
  const isRival = ({ record: other, wish }: Step): boolean => {
    const isOnlyClaimed = wish?.kind === 'restart' && liveDispatch(other)?.admits;
    return isInFlight(other) && !isOnlyClaimed && other.locks.some((lock) => record.locks.includes(lock));
  };
  return capacity.count(isRival) > 0;
}

export function abandonStart(context: Context, record: ItemRecord): Step {
  if (context.now - (liveDispatch(record)?.at ?? 0) < START_SETTLES_MS)
    return unknown(record, 'whether its agent started');
  const why = 'Took back a claim whose agent never started.';
  return { record: undoDispatch(record, context.now), awaits: 'pool', why, did: [why], unknown: true };
}

export function grantDispatch(context: Context, capacity: Capacity, step: ItemStep, wish: DispatchWish): Step {
  const { record, item } = step;
  if (record.dispatches.length >= MAX_DISPATCHES) {
    const what = `It has had ${MAX_DISPATCHES} runs, the most for one issue.`;
    const next = 'Finish it yourself, or open a new issue for what is left.';
    return refuse(context, record, wish, block, { key: 'worn', what, next });
  }
  const free = wish.aside || holdsSlot(context, step) ? capacity.freeAgents() : capacity.freeSlots();
  if (free <= 0) return waits(record, 'Waits for a free slot.');
  if (wish.cause === 'behind' && capacity.count((other) => other.item !== item && isUpdating(other)) > 0) {
    return waits(record, 'Is behind its base, and waits for the pull request ahead of it to merge.');
  }
  const next = withDispatch(context, item, record, wish);
  const ledger = capacity.ledger();
  // Asked for now, so that they are read side by side with the ledger.
  const started = start(context, capacity, step, next);
  if (!ledger) return unknown(record, 'the spend so far');
  return overBudget(context, capacity, ledger, { record, next, wish }) ?? started;
}

function start(context: Context, capacity: Capacity, { item, record, why }: ItemStep, next: ItemRecord): Step {
  const dispatch = liveDispatch(next);
  const allowed = dispatch && capacity.engineAllows(dispatch.engine);
  if (typeof allowed === 'string') return waits(record, allowed);
  const rechecked = isRechecked(context, item.number);
  const action = startOf(context, item, next);
  if (!dispatch || !allowed || !rechecked || !action) return unknown(record, 'all that its next run needs');
  return { ...agentAtWork(next, dispatch.stage), did: [why], action };
}

function overBudget(
  context: Context,
  capacity: Capacity,
  ledger: Ledger,
  { record, next, wish }: { record: ItemRecord; next: ItemRecord; wish: DispatchWish },
): Step | undefined {
  const own = issueShortfall(context, next);
  if (own) {
    const remedy = `Raise "budget.per-issue-usd", ${thenRequeue(context, record)}.`;
    return refuse(context, record, wish, block, { key: 'budget', what: own.message, next: remedy });
  }
  const usd = reservedFor(context, next) - reservedFor(context, record);
  const short =
    poolShortfall(context, capacity.spend(ledger), usd) ??
    shareShortfall(context, ledger, usd, context.snapshot.shard.index);
  if (!short) return undefined;
  // Runs usually end well under their caps, and a day's spend ages out.
  if (
    (short.bound === 'day' && !wish.aside) ||
    capacity.count((other) => liveDispatch(other.record) !== undefined) > 0
  ) {
    return waits(record, short.message);
  }
  const remedy = 'Run "start" with a new budget, and the pool goes on.';
  return refuse(context, record, wish, park, { key: 'order-budget', what: short.message, next: remedy });
}

/** A run of the issue's own is handed to a person. An aside is only given up. */
export function refuse(
  context: Context,
  record: ItemRecord,
  wish: DispatchWish,
  handOver: typeof block,
  handover: Handover,
): Step {
  if (!wish.aside) return handOver(context, record, handover);
  const why = `Gave up its ${wish.stage} run. ${handover.what}`;
  return { ...waits(withoutAside(record, handover.what), why), did: [why] };
}

/** Updating several at once would be wasted: the first to merge leaves the rest behind again. */
function isUpdating({ record, awaits }: Step): boolean {
  const fixes = [...roundOf(record), liveDispatch(record)].filter((dispatch) => dispatch?.stage === 'fix');
  return record.phase === 'gate' && (awaits === 'agent' || awaits === 'ci') && fixes.at(-1)?.cause === 'behind';
}
