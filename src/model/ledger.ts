import { type EndedDispatch, hasEnded } from './dispatch.js';
import type { Ledger } from './facts.js';
import type { Order } from './order.js';
import type { ItemRecord, Merge } from './record.js';
import { DAY } from './time.js';

/** The earliest time that the order's and the day's budgets look back to. */
export function ledgerStart(order: Order | undefined, now: number): number {
  return Math.min(order?.startedAt ?? now, now - DAY);
}

/** A dispatch counts in the period in which it ends: until then it is a reservation. */
export function endedSince(records: Iterable<ItemRecord>, since: number): EndedDispatch[] {
  return [...records].flatMap((record) => record.dispatches.filter(hasEnded).filter(({ end }) => end.at >= since));
}

export function usdOf(dispatches: readonly EndedDispatch[]): number {
  return dispatches.reduce((sum, { end }) => sum + end.usd, 0);
}

export type Merged = Merge & { record: ItemRecord };

export function mergedSince(ledger: Ledger, since: number): Merged[] {
  return [...ledger.values()].flatMap((record) =>
    (record.merges ?? []).filter(({ at }) => at >= since).map((merge) => ({ ...merge, record })),
  );
}

export function formatUsd(usd: number): string {
  return `$${usd.toFixed(2)}`;
}
