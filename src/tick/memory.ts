import type { Actor } from '../model/actor.js';
import type { Config } from '../model/config.js';
import { type FactKind, Facts, type Ledger } from '../model/facts.js';
import type { Command } from '../model/order.js';
import { type ItemRecord, liveDispatch } from '../model/record.js';
import type { Hold } from '../model/snapshot.js';
import { MINUTE } from '../model/time.js';
import type { Troubles } from '../model/trouble.js';

/** These change seldom or never, and each costs a request of its own. */
const LASTING_KINDS: FactKind[] = ['writer', 'engine', 'diff', 'baseChanges', 'ciSigns', 'lessons'];
const LASTS_MS = 10 * MINUTE;

/** What one tick leaves for the next in the same run. It saves requests; a tick without it decides the same. */
export class Memory {
  config?: { text: string; value: Config };
  /** Read by number, since a listing may not show a new one yet. */
  dashboard?: number;
  /** The command of a dry run, which counts and is never stored. */
  readonly rehearsed: Command[] = [];
  /** The issues that the pool was busy with. They are read by number in the tick's first request. */
  active: number[] = [];
  /** The update times of labelled issues that turned out to need nothing. */
  readonly idle = new Map<number, number>();
  identities: readonly Actor[] = [];
  ledger?: Ledger;
  /** Every call from before this time has been heard. */
  listenedAt?: number;
  /** For a shard that does not write the dashboard. */
  troubles: Troubles = {};
  holds: ReadonlyMap<number, Hold> = new Map();
  private facts = new Facts();
  private factsFrom = 0;

  /** The records whose pull requests the last tick left at the gate with no agent at work on them. */
  atTheGate(): ItemRecord[] {
    const records = this.active.flatMap((number) => this.facts.value('item', number)?.stored?.value ?? []);
    return records.filter((record) => record.phase === 'gate' && !liveDispatch(record));
  }

  /** The facts that a new tick begins with. */
  nextFacts(now: number): Facts {
    const before = this.facts;
    this.facts = new Facts();
    if (now - this.factsFrom >= LASTS_MS) {
      this.factsFrom = now;
      return this.facts;
    }
    for (const kind of LASTING_KINDS) for (const [query, value] of before.all(kind)) this.facts.set(kind, query, value);
    return this.facts;
  }
}
