import { type EndedDispatch, hasEnded, type Outcome } from '../model/dispatch.js';
import type { Ledger } from '../model/facts.js';
import { flightLabels, hasLabel } from '../model/labels.js';
import { isOpen } from '../model/order.js';
import { type ItemRecord, inPhase, withLastDispatch } from '../model/record.js';
import { backoffAfter, type Trouble } from '../model/trouble.js';
import type { Capacity } from './capacity.js';
import type { Context } from './context.js';
import type { ItemStep } from './step.js';

const STREAK = 3;
/** With nothing pushed. A broken environment can show as any of them. */
const FAILURES: Outcome[] = ['failed', 'finished', 'capped', 'gave-up'];

/**
 * When several issues fail in a row, the engine is the likelier cause. Each is put back in the queue once, and the
 * trouble that this returns slows the pool to one probe at a time.
 */
export function excuseStreak(context: Context, capacity: Capacity, ledger: Ledger): Trouble | undefined {
  const { orders } = context.snapshot;
  const failures = trailingFailures(ledger, orders.urgedAt);
  const items = [...new Set(failures.map(({ item }) => item))];
  if (items.length < STREAK || !isOpen(orders.order)) return undefined;

  for (const number of items) {
    const record = ledger.get(number);
    if (record && (record.phase === 'queued' || mayBeExcused(record))) context.need('item', number);
    const step = capacity.steps.get(number);
    const last = step?.record.dispatches.at(-1);
    if (!step || !last?.end || !mayBeExcused(step.record) || isPersons(context, step)) continue;
    const excused = withLastDispatch(step.record, { ...last, end: { ...last.end, excused: true } });
    const why = `Back in the queue: ${items.length} issues failed in a row, so the fault may be the engine's.`;
    capacity.take({
      ...step,
      record: {
        ...inPhase(excused, 'queued', context.now),
        failures: Math.max(0, excused.failures - 1),
        outbox: [],
        said: [],
      },
      did: [...(step.did ?? []).filter((sentence) => sentence !== step.why), why],
    });
  }
  return {
    kind: 'failing',
    message: `${STREAK} or more issues failed in a row with nothing pushed, so one agent at a time probes until one succeeds. Read their logs for a common cause.`,
    since: failures[STREAK - 1]?.at ?? context.now,
    count: failures.length,
    until: (failures.at(-1)?.at ?? context.now) + backoffAfter(failures.length - STREAK),
  };
}

export function wasExcused(record: ItemRecord | undefined): boolean {
  return record?.dispatches.slice(record.roundStart).some(({ end }) => end?.excused) ?? false;
}

export function isFailure({ stage, commit, end }: EndedDispatch): boolean {
  return stage === 'implement' && !commit && !end.pushed && FAILURES.includes(end.outcome);
}

function mayBeExcused(record: ItemRecord): boolean {
  const last = record.dispatches.at(-1);
  return record.phase === 'blocked' && last !== undefined && hasEnded(last) && isFailure(last) && !wasExcused(record);
}

/** A person has closed it, blocked it or taken it over. The pool's own block always comes with a comment. */
function isPersons({ config: { labels } }: Context, { item, record }: ItemStep): boolean {
  if (item.state !== 'open' || record.said.length === 0) return true;
  const isAsItWasLeft = hasLabel(item.labels, labels.blocked) && !hasLabel(item.labels, ...flightLabels(labels));
  return item.stored?.value.phase === 'blocked' && !isAsItWasLeft;
}

/** The failures since the last implementation that pushed something, oldest first. */
function trailingFailures(ledger: Ledger, since: number): { item: number; at: number }[] {
  const runs = [...ledger.values()].flatMap(({ item, dispatches }) =>
    dispatches.filter(hasEnded).map((dispatch) => ({ item, dispatch, at: dispatch.end.at })),
  );
  const lastSuccess = runs
    .filter(({ dispatch }) => dispatch.stage === 'implement' && dispatch.end.pushed)
    .reduce((latest, { at }) => Math.max(latest, at), since);
  return runs
    .filter(({ dispatch, at }) => at > lastSuccess && isFailure(dispatch))
    .sort((one, other) => one.at - other.at);
}
