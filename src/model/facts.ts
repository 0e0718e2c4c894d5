import type { LiveRun, Poll, RunRef } from './engine.js';
import type { Detail, Entry, Item, Standing } from './issue.js';
import type { Reference } from './metadata/index.js';
import type { Origin } from './origin.js';
import type { Base, ChangedFile, CiSigns, OpenPull, Pull, Thread, Work } from './pull.js';
import type { ItemRecord } from './record.js';
import type { Call } from './request.js';
import type { EngineName } from './stage.js';

/** Records by issue number. */
export type Ledger = ReadonlyMap<number, ItemRecord>;

type Fact<Query, Value> = { query: Query; value: Value };

/** Everything that a plan can ask to have read. `null` is "certainly not there"; what is unknown has no value. */
export interface FactTypes {
  /** The order and the issues in flight have been read again, just now. Nothing starts or merges without it. */
  recheck: Fact<null, true>;
  /** So has this item. A person's label may have come since the tick's first look, hidden behind the pool's own write. */
  reread: Fact<number, true>;
  item: Fact<number, Item | null>;
  detail: Fact<number, Detail | null>;
  /** Every record written since the order began or within the last day. */
  ledger: Fact<null, Ledger>;
  backlog: Fact<'open' | 'all', ReadonlyMap<number, Entry>>;
  standing: Fact<Reference, Standing | null>;
  /** Whether this login has write access. */
  writer: Fact<string, boolean>;
  /** The engine has accepted the key and the models. */
  engine: Fact<EngineName, true>;
  liveRuns: Fact<EngineName, LiveRun[]>;
  poll: Fact<{ engine: EngineName; run: RunRef }, Poll>;
  work: Fact<{ branch: string; base: string }, Work>;
  /** Whether this pull request has merged, read by its number. `work` comes from a listing, which can lag. */
  merged: Fact<number, boolean>;
  thread: Fact<string, Thread>;
  distance: Fact<{ base: string; commit: string }, { behind: number }>;
  commitsAhead: Fact<{ base: string; commit: string }, Pull['commits'] | null>;
  base: Fact<string, Base | null>;
  ciSigns: Fact<string, CiSigns>;
  diff: Fact<{ pull: number; commit: string }, ChangedFile[]>;
  /** The paths that the base has changed and the commit lacks; `null` when they are too many to list. */
  baseChanges: Fact<{ base: string; commit: string }, string[] | null>;
  jobLog: Fact<number, string | null>;
  file: Fact<{ branch: string; path: string }, string | null>;
  openPulls: Fact<null, OpenPull[]>;
  /** What has been asked of the pool over the ledger's period: in comments, and elsewhere on pull requests. */
  calls: Fact<null, Call[]>;
  pullCalls: Fact<null, Call[]>;
  /** The open issues that are assigned to this login. */
  assigned: Fact<string, number[]>;
  /** The issues that the pool has opened, of those that have changed since this time. */
  created: Fact<number, { number: number; origin: Origin }[]>;
  lessons: Fact<null, string[]>;
}

export type FactKind = keyof FactTypes;
export type QueryOf<K extends FactKind> = FactTypes[K]['query'];
export type ValueOf<K extends FactKind> = FactTypes[K]['value'];
export type Need = { [K in FactKind]: { kind: K; query: QueryOf<K> } }[FactKind];

/** A read that failed has no value. */
type Known = { query: unknown } | { query: unknown; value: unknown };

/** What has been read in this tick, and what could not be. */
export class Facts {
  private readonly known = new Map<FactKind, Map<string, Known>>();

  value<K extends FactKind>(kind: K, query: QueryOf<K>): ValueOf<K> | undefined {
    const known = this.of(kind).get(JSON.stringify(query));
    return known && 'value' in known ? (known.value as ValueOf<K>) : undefined;
  }

  /** Whether a read was made, whatever came of it. */
  tried<K extends FactKind>(kind: K, query: QueryOf<K>): boolean {
    return this.of(kind).has(JSON.stringify(query));
  }

  failed<K extends FactKind>(kind: K, query: QueryOf<K>): boolean {
    return this.tried(kind, query) && this.value(kind, query) === undefined;
  }

  anyFailed(): boolean {
    return [...this.known.values()].some((ofKind) => [...ofKind.values()].some((known) => !('value' in known)));
  }

  all<K extends FactKind>(kind: K): [QueryOf<K>, ValueOf<K>][] {
    return [...this.of(kind).values()].flatMap((known) =>
      'value' in known ? [[known.query, known.value] as [QueryOf<K>, ValueOf<K>]] : [],
    );
  }

  /** The stored records of the items that have been read. */
  records(): ItemRecord[] {
    return this.all('item').flatMap(([, item]) => item?.stored?.value ?? []);
  }

  set<K extends FactKind>(kind: K, query: QueryOf<K>, value: ValueOf<K>): void {
    this.of(kind).set(JSON.stringify(query), { query, value });
  }

  fail<K extends FactKind>(kind: K, query: QueryOf<K>): void {
    this.of(kind).set(JSON.stringify(query), { query });
  }

  /** Drops what a write has outdated. A read that failed is not tried again in the same tick. */
  forget<K extends FactKind>(kind: K, outdated: (query: QueryOf<K>) => boolean = () => true): void {
    for (const [key, known] of this.of(kind)) {
      if ('value' in known && outdated(known.query as QueryOf<K>)) this.of(kind).delete(key);
    }
  }

  private of(kind: FactKind): Map<string, Known> {
    const known = this.known.get(kind) ?? new Map<string, Known>();
    this.known.set(kind, known);
    return known;
  }
}
