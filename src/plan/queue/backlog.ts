import { type Entry, entryOf, type Standing } from '../../model/issue.js';
import { hasLabel } from '../../model/labels.js';
import type { Reference } from '../../model/metadata/index.js';
import { priorityOf } from '../../model/priority.js';
import type { Capacity } from '../capacity.js';
import type { Context } from '../context.js';
import { findCycles } from './cycles.js';
import { wayInOf } from './entrance.js';

/** The open issues, with whatever this tick has read or done laid over the index. */
export class Backlog {
  private readonly entries: Map<number, Entry>;
  private readonly openIds: Map<string, Entry[]>;
  private allIds: Map<string, Entry[]> | undefined;
  private readonly cycles: Map<number, string>;

  constructor(
    private readonly context: Context,
    private readonly capacity: Capacity,
    index: ReadonlyMap<number, Entry>,
  ) {
    const { facts, repository } = context.snapshot;
    this.entries = new Map(index);
    for (const [number, item] of facts.all('item')) {
      if (item?.state === 'open' && !item.pull) this.entries.set(number, entryOf(item, repository.name));
      else this.entries.delete(number);
    }
    this.openIds = byId(this.entries.values());
    this.cycles = findCycles(this.edges());
  }

  labelled(...labels: string[]): Entry[] {
    return [...this.entries.values()].filter((entry) => hasLabel(entry.labels, ...labels));
  }

  /** The issues that ask for a slot: by priority, then those that need no triage, then oldest first. */
  inTurn(): Entry[] {
    const { labels } = this.context.config;
    return [...this.entries.values()]
      .flatMap((entry) => {
        const way = wayInOf(this.context, entry);
        return way
          ? { entry, priority: priorityOf(entry.labels, labels, entry.metadata.priority), raw: Number(way !== 'ready') }
          : [];
      })
      .sort(
        (a, b) =>
          a.priority - b.priority ||
          a.raw - b.raw ||
          a.entry.createdAt - b.entry.createdAt ||
          a.entry.number - b.entry.number,
      )
      .map(({ entry }) => entry);
  }

  /** Known for an open issue, and for one that this plan closes. */
  standingOf(number: number): Standing | undefined {
    const step = this.capacity.steps.get(number);
    const finishes = step?.record.phase === 'done' && step.item.stored?.value.phase !== 'done';
    return finishes ? { state: 'completed', labels: [] } : this.entries.get(number);
  }

  cycleThrough(number: number): string | undefined {
    return this.cycles.get(number);
  }

  openCarriers(id: string): number[] {
    return (this.openIds.get(id) ?? []).map(({ number }) => number);
  }

  /** The issues of any age that have this id. Only this needs the closed ones read. */
  carriers(context: Context, id: string): Entry[] | undefined {
    const all = context.need('backlog', 'all');
    if (!all) return undefined;
    const exists = (number: number): boolean => this.context.snapshot.facts.value('item', number) !== null;
    this.allIds ??= byId([...all.values()].filter(({ number }) => !this.entries.has(number) && exists(number)));
    return [...(this.openIds.get(id) ?? []), ...(this.allIds.get(id) ?? [])].sort((a, b) => a.number - b.number);
  }

  private edges(): Map<number, number[]> {
    const edges = new Map<number, number[]>();
    for (const { number, labels, metadata } of this.entries.values()) {
      const targets = [
        ...metadata.depends.flatMap(localNumber),
        ...metadata.dependsOnIds.flatMap((id) => this.openCarriers(id).slice(0, 2)),
      ];
      if (targets.length > 0 && !hasLabel(labels, this.context.config.labels.done)) edges.set(number, targets);
    }
    return edges;
  }
}

export function localNumber({ repository, number }: Reference): number[] {
  return repository === undefined ? [number] : [];
}

function byId(entries: Iterable<Entry>): Map<string, Entry[]> {
  const ids = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { id } = entry.metadata;
    if (id !== undefined && !ids.get(id)?.push(entry)) ids.set(id, [entry]);
  }
  return ids;
}
