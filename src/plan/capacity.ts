import type { Ledger } from '../model/facts.js';
import type { Spend } from '../model/plan.js';
import { type ItemRecord, isInFlight, liveDispatch } from '../model/record.js';
import type { EngineName } from '../model/stage.js';
import { formatTime } from '../model/time.js';
import { spendOf } from './budget.js';
import type { Context } from './context.js';
import { lostRecords } from './lost.js';
import { shareLeft } from './shards.js';
import type { ItemStep, Step } from './step.js';

/** The pool as a whole, as it will stand once the steps so far are taken. */
export class Capacity {
  readonly steps = new Map<number, ItemStep>();
  /** Those that this plan starts a run on. */
  private readonly engines = new Set<EngineName>();
  /** When the first engine that holds something back is due another try. */
  retryAt: number | undefined;

  constructor(private readonly context: Context) {}

  take(step: ItemStep): void {
    this.steps.set(step.item.number, step);
    if (step.action?.kind === 'start') this.engines.add(step.action.engine);
  }

  inOrder(): ItemStep[] {
    return [...this.steps.values()].sort((one, other) => one.item.number - other.item.number);
  }

  count(test: (step: ItemStep) => boolean): number {
    return [...this.steps.values()].filter(test).length;
  }

  /** The slots bound both the issues in flight and the live agents. Under shards, these are this shard's. */
  freeSlots(): number {
    return Math.min(
      this.left((step) => holdsSlot(this.context, step)),
      this.freeAgents(),
    );
  }

  /** The issues that may yet merge, with those that cannot be read. */
  inFlight(): number {
    return this.count(({ record }) => isInFlight(record)) + this.unreadable().length;
  }

  freeAgents(): number {
    return this.left(({ record }) => liveDispatch(record) !== undefined);
  }

  private left(takesOne: (step: ItemStep) => boolean): number {
    const known = [...this.steps.values()].filter(takesOne).map(({ record: { item, locks } }) => ({ item, locks }));
    const unread = this.unreadable().map((item) => ({ item, locks: [] }));
    return shareLeft(
      this.context,
      this.context.slots,
      [...known, ...unread].map((one) => ({ ...one, amount: 1 })),
    );
  }

  /** Issues that seem to be in flight and whose record cannot be read. Each may hide a live agent, so it takes a slot. */
  unreadable(): number[] {
    const { facts, inProgress } = this.context.snapshot;
    const active = [...(facts.value('ledger', null)?.values() ?? [])].filter(isActive).map(({ item }) => item);
    return [...new Set([...inProgress, ...active])].filter(
      (number) => facts.failed('item', number) || facts.value('item', number)?.unreadable,
    );
  }

  /** Every record that spending is judged by, or `undefined` unless all of them are known and fresh. */
  ledger(): Ledger | undefined {
    const stored = this.context.need('ledger', null);
    const lacking = (record: ItemRecord): boolean =>
      isActive(record) && !this.context.snapshot.facts.tried('item', record.item);
    return stored && ![...stored.values()].some(lacking) ? this.over(stored) : undefined;
  }

  /** The stored records with this plan's laid over them. A deleted issue keeps its spend and reserves nothing. */
  over(stored: Ledger): Ledger {
    const ledger = new Map(stored);
    for (const record of lostRecords(this.context, stored)) ledger.set(record.item, record);
    for (const record of [...ledger.values()]) {
      if (isActive(record) && !this.steps.has(record.item)) ledger.set(record.item, withoutClaim(this.context, record));
    }
    for (const { record } of this.steps.values()) ledger.set(record.item, record);
    return ledger;
  }

  spend(ledger: Ledger): Spend {
    return spendOf(this.context, ledger, new Map([...this.steps].map(([number, { liveUsd }]) => [number, liveUsd])));
  }

  /** Why nothing may start on this engine now, or `true` if something may. `undefined` while that is unknown. */
  engineAllows(engine: EngineName): string | true | undefined {
    const { snapshot, now } = this.context;
    const trouble = snapshot.troubles[engine];
    if (!trouble) return this.context.need('engine', engine);
    const until = Math.max(trouble.until ?? now, now);
    // An engine in trouble gets one start at a time, until one succeeds.
    const isProbing =
      this.engines.has(engine) || (trouble.inRun && trouble.until !== undefined && this.isAtWork(engine));
    if (until === now && !snapshot.faulted.has(engine) && !isProbing) return this.context.need('engine', engine);
    this.retryAt = Math.min(this.retryAt ?? until, until);
    return `The ${engine} engine is paused${until > now ? ` until ${formatTime(until)}` : ''}. ${trouble.message}`;
  }

  private isAtWork(engine: EngineName): boolean {
    const dispatches = [...this.steps.values()].map(({ record }) => liveDispatch(record));
    return dispatches.some((dispatch) => dispatch?.engine === engine && dispatch.runId !== undefined);
  }
}

/** What waits for a person holds no slot. */
export function holdsSlot({ config }: Context, { record }: Step): boolean {
  const dispatch = liveDispatch(record);
  if (dispatch && !dispatch.aside) return true;
  if (!isInFlight(record) || record.needs !== undefined) return false;
  return record.phase !== 'gate' || config.slotRelease === 'merge';
}

/** Whether the pool still has something to do about it, whatever its labels say. */
export function isActive(record: ItemRecord): boolean {
  const { phase, outbox, requests = [], debts = [], followUpsDue } = record;
  const owes = outbox.length + requests.length + debts.length > 0 || followUpsDue !== undefined;
  return isInFlight(record) || phase === 'decomposed' || liveDispatch(record) !== undefined || owes;
}

function withoutClaim({ snapshot }: Context, record: ItemRecord): ItemRecord {
  if (snapshot.facts.value('item', record.item) === undefined) return record;
  const dispatches = record.dispatches.map((dispatch) => ({
    ...dispatch,
    end: dispatch.end ?? { at: dispatch.at, outcome: 'deleted' as const, usd: dispatch.capUsd, basis: 'cap' as const },
  }));
  return { ...record, phase: 'released', dispatches };
}
