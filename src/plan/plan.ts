import type { Config } from '../model/config.js';
import { hasEnded } from '../model/dispatch.js';
import type { Plan } from '../model/plan.js';
import { liveDispatch } from '../model/record.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Troubles } from '../model/trouble.js';
import { advance } from './advance.js';
import { Capacity, isActive } from './capacity.js';
import { changeFor } from './change.js';
import { type Context, createContext } from './context.js';
import { grantWishes } from './grant.js';
import { asItStands, overviewOf } from './overview.js';
import { fill, lookAtQueue, type Survey } from './queue/fill.js';
import { endOf, wakeAt } from './stop.js';
import { findStrays } from './strays.js';
import { excuseStreak, isFailure } from './streak.js';

export type { Survey };

/** Decides a tick. Finishing comes before starting, so that a slot is refilled by the plan that frees it. */
export function plan(snapshot: Snapshot, config: Config, now: number, survey?: Survey): Plan {
  return decide(createContext(snapshot, config, now), survey).plan;
}

/** The same changes as `plan`, beside an overview of the pool as it stands without them. */
export function preview(snapshot: Snapshot, config: Config, now: number, survey?: Survey): Plan {
  const context = createContext(snapshot, config, now);
  const { plan, capacity, troubles } = decide(context, survey);
  const present = asItStands(context, capacity);
  const filling = lookAtQueue(context, present, troubles, survey);
  return { ...plan, ...overviewOf(context, present, filling, troubles), needs: [...context.needs.values()] };
}

function decide(context: Context, survey?: Survey): { plan: Plan; capacity: Capacity; troubles: Troubles } {
  const { snapshot } = context;
  const capacity = advanceAll(context);
  const idle =
    !survey && capacity.steps.size === 0 && (snapshot.orders.order?.ended !== undefined || !snapshot.orders.order);
  if (snapshot.firstTick && !idle) context.need('ledger', null);

  const troubles = troublesOf(context, capacity);
  grantWishes(context, capacity);
  const filling = fill(context, capacity, troubles, survey);
  const changes = capacity
    .inOrder()
    .flatMap((step) => (snapshot.spoiled.has(step.item.number) ? [] : (changeFor(context, step) ?? [])));
  const end = changes.length === 0 ? endOf(context, capacity, filling) : undefined;
  const strays = snapshot.firstTick && !idle ? findStrays(context) : [];

  const plan: Plan = {
    ...overviewOf(context, capacity, filling, troubles, end),
    needs: [...context.needs.values()],
    changes,
    strays,
    end,
    holds: filling.queue?.holds ?? new Map(),
    wakeAt: wakeAt(context, capacity, filling),
    warnings: [...context.warnings],
    errors: filling.closure?.fault ? [filling.closure.reason] : [],
  };
  return { plan, capacity, troubles };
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
