import { isOpen, poolState } from '../model/order.js';
import type { Overview, Status } from '../model/plan.js';
import { isInFlight, liveDispatch } from '../model/record.js';
import type { Troubles } from '../model/trouble.js';
import { Capacity, holdsSlot } from './capacity.js';
import type { Context } from './context.js';
import type { Filling } from './queue/fill.js';
import type { ItemStep } from './step.js';

export function overviewOf(
  context: Context,
  capacity: Capacity,
  { queue, closure }: Filling,
  troubles: Troubles,
  end?: string,
): Overview {
  const { facts, earlierLedger, orders } = context.snapshot;
  const stored = facts.value('ledger', null) ?? earlierLedger;
  const ledger = stored && capacity.over(stored);
  const statuses = [
    ...capacity
      .inOrder()
      .flatMap((step) => (isInFlight(step.record) || step.awaits !== 'person' ? statusOf(context, step) : [])),
    ...capacity.unreadable().map((number) => unreadableStatus(context, number)),
  ];
  const work = statuses.some(({ awaits }) => awaits !== 'person');
  return {
    state: poolState(orders, { work, bound: end !== undefined || closure?.final === true }),
    slots: context.slots,
    closed: end ?? closure?.reason,
    statuses,
    queue: queue?.view,
    ledger,
    spend: ledger && capacity.spend(ledger),
    troubles: end !== undefined || (!isOpen(orders.order) && statuses.length === 0) ? {} : troubles,
  };
}

/** The planned items with their records as they are stored. */
export function asItStands(context: Context, planned: Capacity): Capacity {
  const present = new Capacity(context);
  for (const step of planned.steps.values()) {
    const { item, liveUsd, action, did = [] } = step;
    if (!item.stored) continue;
    const record = item.stored.value;
    const moves = action !== undefined || did.length > 0;
    present.take(
      moves ? { item, record, liveUsd, awaits: 'pool', why: 'Waits for the next tick.' } : { ...step, record },
    );
  }
  return present;
}

function statusOf(context: Context, step: ItemStep): Status {
  const { item, record, awaits, why, liveUsd } = step;
  return {
    number: item.number,
    title: item.title,
    reason: why,
    awaits,
    holdsSlot: holdsSlot(context, step),
    pull: record.pull,
    dispatch: liveDispatch(record),
    liveUsd,
  };
}

function unreadableStatus({ snapshot }: Context, number: number): Status {
  const item = snapshot.facts.value('item', number);
  const reason = item ? `Its record cannot be read: ${item.unreadable}.` : 'It could not be read.';
  return { number, title: item?.title ?? '', reason, awaits: item ? 'person' : 'pool', holdsSlot: true };
}
