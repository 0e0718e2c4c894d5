import { matchesAny } from '../../model/glob.js';
import type { Entry } from '../../model/issue.js';
import { hasLabel } from '../../model/labels.js';
import { isInFlight } from '../../model/record.js';
import type { Capacity } from '../capacity.js';
import type { Context } from '../context.js';
import type { Backlog } from './backlog.js';
import { firstHold, type Holding } from './dependencies.js';

export function locksOf({ config }: Context, { labels, metadata }: Entry): string[] {
  const byLabel = Object.entries(config.locks).flatMap(([name, lock]) =>
    hasLabel(labels, ...lock.labels) ? name : [],
  );
  return [...new Set([...metadata.serializes, ...byLabel])];
}

/** Who holds each lock: the pool's issues in flight, people's issues in progress, and open pull requests. */
export class Locks {
  private readonly holders = new Map<string, number>();
  private readonly pulls = new Map<string, number[]>();

  constructor(
    context: Context,
    private readonly capacity: Capacity,
    backlog: Backlog,
  ) {
    const { inProgress, hasPr } = context.config.labels;
    for (const entry of backlog.labelled(inProgress, hasPr)) {
      const step = capacity.steps.get(entry.number);
      const leaves = step && !isInFlight(step.record) && step.item.stored?.value.phase !== step.record.phase;
      if (!leaves) this.take(entry.number, locksOf(context, entry));
    }
    for (const { record } of capacity.steps.values()) if (isInFlight(record)) this.take(record.item, record.locks);
  }

  take(number: number, names: readonly string[]): void {
    for (const name of names) this.holders.set(name, number);
  }

  holdOn(context: Context, entry: Entry): Holding {
    return firstHold(locksOf(context, entry).map((name) => this.holdBy(context, name, entry.number)));
  }

  private holdBy(context: Context, name: string, number: number): Holding {
    const holder = this.holders.get(name);
    if (holder !== undefined) return `It waits for the lock "${name}", which #${holder} holds.`;
    const touching = this.pullsTouching(context, name);
    if (!touching) return undefined;
    const pull = touching.find((other) => other !== this.capacity.steps.get(number)?.record.pull);
    return pull === undefined ? null : `It waits for the lock "${name}", which pull request #${pull} holds.`;
  }

  private pullsTouching(context: Context, name: string): number[] | undefined {
    const paths = Object.hasOwn(context.config.locks, name) ? context.config.locks[name]?.paths : undefined;
    if (!paths?.length) return [];
    const open = context.need('openPulls', null);
    if (open && !this.pulls.has(name)) {
      const touches = matchesAny(paths);
      this.pulls.set(
        name,
        open.flatMap((pull) => (pull.paths.some(touches) ? pull.number : [])),
      );
    }
    return this.pulls.get(name);
  }
}
