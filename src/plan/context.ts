import { admissionUsd, type Config } from '../model/config.js';
import type { FactKind, Need, QueryOf, ValueOf } from '../model/facts.js';
import { orderBudgetUsd } from '../model/order.js';
import type { Snapshot } from '../model/snapshot.js';

/** What every step of a plan works from, and where it notes what it lacks. */
export interface Context {
  snapshot: Snapshot;
  config: Config;
  now: number;
  /** Where new work goes. Work in flight keeps the base in its record. */
  base: string;
  slots: number;
  /** How many shards share the work. */
  shards: number;
  /** The fact, or `undefined` while it is unknown. One that has not been tried yet is added to `needs`. */
  need<K extends FactKind>(kind: K, query: QueryOf<K>): ValueOf<K> | undefined;
  needs: Map<string, Need>;
  warnings: Set<string>;
  /** The items that may be the next to merge. */
  merging: Set<number>;
}

export function createContext(snapshot: Snapshot, config: Config, now: number): Context {
  const needs = new Map<string, Need>();
  const slots = snapshot.orders.order?.bounds.slots ?? config.slots;
  return {
    snapshot,
    config,
    now,
    base: config.base ?? snapshot.repository.defaultBranch,
    slots,
    shards: shardsInUse(snapshot, config, slots),
    need(kind, query) {
      if (!snapshot.facts.tried(kind, query)) needs.set(JSON.stringify([kind, query]), { kind, query } as Need);
      return snapshot.facts.value(kind, query);
    },
    needs,
    warnings: new Set(),
    merging: new Set(),
  };
}

/** The same context, answering from what is known and asking for nothing more. */
export function withoutReads(context: Context): Context {
  return { ...context, need: (kind, query) => context.snapshot.facts.value(kind, query) };
}

/** Whether the order and this item have both just been read again. Both are asked for at once. */
export function isRechecked(context: Context, item: number): boolean {
  return [context.need('recheck', null), context.need('reread', item)].every(Boolean);
}

/** No more than can each have a slot and afford two issues. A count of merges cannot be divided in advance. */
function shardsInUse(snapshot: Snapshot, config: Config, slots: number): number {
  const bounds = snapshot.orders.order?.bounds;
  if (bounds?.maxMerges !== undefined) return 1;
  const budget = Math.min(orderBudgetUsd(snapshot.orders, config) ?? Infinity, config.budget.perDayUsd);
  const affordable = Math.floor(budget / (2 * admissionUsd(config)));
  return Math.max(1, Math.min(snapshot.shard.count, slots, config.maxOpenPrs ?? Infinity, affordable));
}
