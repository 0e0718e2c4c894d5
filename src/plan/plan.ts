import type { Config } from '../model/config.js';
import { hasEnded } from '../model/dispatch.js';
import { isOpen, poolState } from '../model/order.js';
import type { Plan, Status } from '../model/plan.js';
import { isInFlight, liveDispatch } from '../model/record.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Troubles } from '../model/trouble.js';
import { advance } from './advance.js';
import { closedByOrder } from './bounds.js';
import { Capacity, holdsSlot, isActive } from './capacity.js';
import { changeFor } from './change.js';
import { type Context, createContext } from './context.js';
import { grantWishes } from './grant.js';
import { fill, type Survey } from './queue/fill.js';
import type { ItemStep } from './step.js';
import { endOf, wakeAt } from './stop.js';
import { findStrays } from './strays.js';
import { excuseStreak, isFailure } from './streak.js';

export type { Survey };

/** Decides a tick. Finishing comes before starting, so that a slot is refilled by the plan that frees it. */
export function plan(snapshot: Snapshot, config: Config, now: number, survey?: Survey): Plan {
  const context = createContext(snapshot, config, now);
  const capacity = advanceAll(context);
  const idle =
    !survey && capacity.steps.size === 0 && (snapshot.orders.order?.ended !== undefined || !snapshot.orders.order);
  if (snapshot.firstTick && !idle) context.need('ledger', null);

  const troubles = troublesOf(context, capacity);
  grantWishes(context, capacity);
  const filling = fill(context, capacity, troubles, closedByOrder(context), survey);
  const steps = [...capacity.steps.values()].sort((one, other) => one.item.number - other.item.number);
  const changes = steps.flatMap((step) =>
    snapshot.spoiled.has(step.item.number) ? [] : (changeFor(context, step) ?? []),
  );
  const end = changes.length === 0 ? endOf(context, capacity, filling) : undefined;
  const strays = snapshot.firstTick && !idle ? findStrays(context) : [];

  const stored = snapshot.facts.value('ledger', null) ?? snapshot.earlierLedger;
  const ledger = stored && capacity.over(stored);
  const statuses = [
    ...steps.filter(({ record }) => isInFlight(record)).map((step) => statusOf(context, step)),
    ...capacity.unreadable().map((number) => unreadableStatus(context, number)),
  ];
  const work = statuses.some(({ awaits }) => awaits !== 'person');
  return {
    needs: [...context.needs.values()],
    changes,
    strays,
    end,
    state: poolState(snapshot.orders, { work, bound: end !== undefined || filling.closure?.final === true }),
    slots: context.slots,
    closed: end ?? filling.closure?.reason,
    statuses,
    queue: filling.queue?.view,
    ledger,
    spend: ledger && capacity.spend(ledger),
    troubles: end !== undefined || (!isOpen(snapshot.orders.order) && statuses.length === 0) ? {} : troubles,
    holds: filling.queue?.holds ?? new Map(),
    wakeAt: wakeAt(context, capacity, filling),
    warnings: [...context.warnings],
    errors: filling.closure?.fault ? [filling.closure.reason] : [],
  };
}

function advanceAll(context: Context): Capacity {
  const { facts } = context.snapshot;
  const capacity = new Capacity(context);
  for (const [number, item] of facts.all('item')) {
    if (item?.stored) capacity.take({ ...advance(context, item, item.stored.value), item });
    else if (item?.unreadable) context.warnings.add(`The record of #${number} cannot be read: ${item.unreadable}.`);
  }
  // The records find what the labels no longer show: a label taken off by hand, or a handed-over pull request merged.
  for (const record of facts.value('ledger', null)?.values() ?? []) {
    const handedOver = context.snapshot.firstTick && record.phase === 'blocked' && record.pull;
    const merged = handedOver && context.need('standing', { number: handedOver })?.state === 'completed';
    if (isActive(record) || merged) context.need('item', record.item);
  }
  return capacity;
}

/** The engines' troubles are observed. The others follow from the items, and last as long as one of them shows it. */
function troublesOf(context: Context, capacity: Capacity): Troubles {
  const { ci, base, failing, ...troubles } = context.snapshot.troubles;
  const steps = [...capacity.steps.values()];
  for (const [kind, before] of [
    ['ci', ci],
    ['base', base],
  ] as const) {
    const shown = steps.find(({ trouble }) => trouble?.kind === kind)?.trouble;
    if (shown) troubles[kind] = { ...shown, since: before?.since ?? context.now, count: 1 };
    else if (before && steps.some(({ unknown }) => unknown)) troubles[kind] = before;
  }
  const justFailed = steps.some(({ item, record }) => {
    const last = record.dispatches.at(-1);
    return last && hasEnded(last) && isFailure(last) && item.stored && liveDispatch(item.stored.value);
  });
  const ledger = justFailed || context.snapshot.facts.tried('ledger', null) ? capacity.ledger() : undefined;
  const streak = ledger ? excuseStreak(context, capacity, ledger) : failing;
  return streak ? { ...troubles, failing: streak } : troubles;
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
