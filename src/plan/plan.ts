import type { Config } from '../model/config.js';
import { hasEnded } from '../model/dispatch.js';
import type { Plan } from '../model/plan.js';
import { liveDispatch } from '../model/record.js';
import type { Snapshot } from '../model/snapshot.js';
import { DAY, SECOND } from '../model/time.js';
import type { Troubles } from '../model/trouble.js';
import type { Capacity } from './capacity.js';
import { changeFor } from './change.js';
import { type Context, createContext } from './context.js';
import { goesBeforeQueue, grantWishes } from './grant.js';
import { asItStands, overviewOf } from './overview.js';
import { fill, lookAtQueue, type Survey } from './queue/fill.js';
import { owns } from './shards.js';
import { advanceAll } from './steps.js';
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
  const idle = !survey && capacity.steps.size === 0 && isAtRest(context);
  if (snapshot.firstTick && !idle) context.need('ledger', null);

  const troubles = troublesOf(context, capacity);
  grantWishes(context, capacity, (step) => goesBeforeQueue(context, step));
  const filling = fill(context, capacity, troubles, survey);
  grantWishes(context, capacity);
  const changes = capacity
    .inOrder()
    .filter(({ item, record, action }) => !snapshot.spoiled.has(item.number) && (action || owns(context, record)))
    .flatMap((step) => changeFor(context, step) ?? []);
  const end = changes.length === 0 ? endOf(context, capacity, filling) : undefined;
  const strays = snapshot.firstTick && !idle && snapshot.shard.index === 1 ? findStrays(context) : [];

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

/** A merge after the order's end leaves follow-ups to collect, which no label shows. */
function isAtRest({ snapshot: { orders, lastDoneAt, shard }, now }: Context): boolean {
  if (!orders.order) return true;
  const { endedAt } = orders.order;
  // Another shard may have started a run, with no label to show for it, just as the first ended the order.
  if (shard.count > 1 && now - (endedAt ?? now) < DAY) return false;
  return endedAt !== undefined && (lastDoneAt <= endedAt + SECOND || now - lastDoneAt > DAY);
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
