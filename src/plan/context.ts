import type { Config } from '../model/config.js';
import type { FactKind, Need, QueryOf, ValueOf } from '../model/facts.js';
import type { Snapshot } from '../model/snapshot.js';

/** What every step of a plan works from, and where it notes what it lacks. */
export interface Context {
  snapshot: Snapshot;
  config: Config;
  now: number;
  /** Where new work goes. Work in flight keeps the base in its record. */
  base: string;
  slots: number;
  /** The fact, or `undefined` while it is unknown. One that has not been tried yet is added to `needs`. */
  need<K extends FactKind>(kind: K, query: QueryOf<K>): ValueOf<K> | undefined;
  needs: Map<string, Need>;
  warnings: Set<string>;
}

export function createContext(snapshot: Snapshot, config: Config, now: number): Context {
  const needs = new Map<string, Need>();
  return {
    snapshot,
    config,
    now,
    base: config.base ?? snapshot.repository.defaultBranch,
    slots: snapshot.orders.order?.bounds.slots ?? config.slots,
    need(kind, query) {
      if (!snapshot.facts.tried(kind, query)) needs.set(JSON.stringify([kind, query]), { kind, query } as Need);
      return snapshot.facts.value(kind, query);
    },
    needs,
    warnings: new Set(),
  };
}

/** The same context, answering from what is known and asking for nothing more. */
export function withoutReads(context: Context): Context {
  return { ...context, need: (kind, query) => context.snapshot.facts.value(kind, query) };
}
