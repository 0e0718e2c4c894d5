import { hasEnded, isEstimated } from '../model/dispatch.js';
import type { Ledger } from '../model/facts.js';
import { endedSince, formatUsd, usdOf } from '../model/ledger.js';
import { orderBudgetUsd } from '../model/order.js';
import type { Spend } from '../model/plan.js';
import { type ItemRecord, isBeingBuilt, liveDispatch } from '../model/record.js';
import { DAY } from '../model/time.js';
import type { Context } from './context.js';
import { shareLeft } from './shards.js';

export interface Shortfall {
  bound: 'issue' | 'order' | 'day';
  message: string;
}

/** Sums of dollars are inexact, and a cap that fits exactly must fit. */
const ROUNDING_USD = 1e-6;
const CENTS = 100;

/** What is held back for an item: its live run's cap, and its review's until it has had one. */
export function reservedFor({ config }: Context, record: ItemRecord | undefined, liveUsd = 0): number {
  if (!record) return 0;
  const live = liveDispatch(record);
  const reviewed = record.dispatches.slice(record.roundStart).some(({ stage }) => stage === 'review');
  const review = config.review && isBeingBuilt(record) && !reviewed ? config.stages.review.budgetUsd : 0;
  return (live ? Math.max(live.capUsd, liveUsd) : 0) + review;
}

export function spendOf(context: Context, ledger: Ledger, liveUsd: ReadonlyMap<number, number | undefined>): Spend {
  const { order } = context.snapshot.orders;
  const underOrder = order ? endedSince(ledger.values(), order.startedAt) : [];
  return {
    orderUsd: usdOf(underOrder),
    dayUsd: usdOf(endedSince(ledger.values(), context.now - DAY)),
    reservedUsd: [...ledger.values()].reduce(
      (sum, record) => sum + reservedFor(context, record, liveUsd.get(record.item)),
      0,
    ),
    estimated: underOrder.some(({ end }) => isEstimated(end)),
  };
}

/** The bound that reserving this much more would pass, if any. */
export function poolShortfall(context: Context, spend: Spend, usd: number): Shortfall | undefined {
  const { perDayUsd } = context.config.budget;
  return (
    shortfall(
      'order',
      "The order's budget",
      orderBudgetUsd(context.snapshot.orders, context.config),
      spend.orderUsd + spend.reservedUsd,
      usd,
    ) ?? shortfall('day', 'The budget for 24 hours', perDayUsd, spend.dayUsd + spend.reservedUsd, usd)
  );
}

/** The same for one shard's share of each budget. Without `reserved`, only what is booked counts. */
export function shareShortfall(
  context: Context,
  ledger: Ledger,
  usd: number,
  shard: number,
  reserved = true,
): Shortfall | undefined {
  if (context.shards === 1 || usd <= 0) return undefined;
  const periods = [
    {
      bound: 'order',
      capUsd: orderBudgetUsd(context.snapshot.orders, context.config),
      since: context.snapshot.orders.order?.startedAt ?? 0,
    },
    { bound: 'day', capUsd: context.config.budget.perDayUsd, since: context.now - DAY },
  ] as const;
  const passed = periods.find(({ capUsd, since }) => {
    const uses = [...ledger.values()].map((record) => {
      const takenUsd = usdOf(endedSince([record], since)) + (reserved ? reservedFor(context, record) : 0);
      return { item: record.item, locks: record.locks, amount: takenUsd * CENTS };
    });
    return (
      capUsd !== undefined && shareLeft(context, Math.floor(capUsd * CENTS), uses, shard) + ROUNDING_USD < usd * CENTS
    );
  });
  return (
    passed && {
      bound: passed.bound,
      message: `Shard ${shard}'s share of the ${passed.bound}'s budget cannot cover ${formatUsd(usd)} more.`,
    }
  );
}

/** Over the issue's whole life, so that making it ready again does not make it free again. */
export function issueShortfall(context: Context, record: ItemRecord): Shortfall | undefined {
  const booked = usdOf(record.dispatches.filter(hasEnded));
  const { perIssueUsd } = context.config.budget;
  return shortfall('issue', 'The budget for one issue', perIssueUsd, booked, reservedFor(context, record));
}

function shortfall(
  bound: Shortfall['bound'],
  name: string,
  capUsd: number | undefined,
  takenUsd: number,
  wantedUsd: number,
): Shortfall | undefined {
  if (capUsd === undefined || wantedUsd <= 0 || takenUsd + wantedUsd <= capUsd + ROUNDING_USD) return undefined;
  const left = formatUsd(Math.max(0, capUsd - takenUsd));
  return {
    bound,
    message: `${name} has ${left} of ${formatUsd(capUsd)} left, and ${formatUsd(wantedUsd)} must be reserved.`,
  };
}
