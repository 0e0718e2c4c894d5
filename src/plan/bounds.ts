import type { Ledger } from '../model/facts.js';
import { mergedSince } from '../model/ledger.js';
import { isOpen } from '../model/order.js';
import { type ItemRecord, isInFlight, liveDispatch } from '../model/record.js';
import { counted } from '../model/text/compose.js';
import { formatTime, HOUR, MINUTE } from '../model/time.js';
import type { Troubles } from '../model/trouble.js';
import { poolShortfall, shareShortfall } from './budget.js';
import type { Capacity } from './capacity.js';
import type { Context } from './context.js';
import { shareLeft } from './shards.js';

/** Why no further issue is admitted. */
export interface Closure {
  reason: string;
  /** The order is over once what is in flight has landed. */
  final?: boolean;
  retryAt?: number;
  /** Only the user can mend it, and the run is red until they do. */
  fault?: boolean;
}

/** A dispatch costs about four content writes, of the 500 an hour that GitHub allows. The rest are for finishing. */
const MAX_DISPATCHES_PER_HOUR = 100;

/** What can be told from the order alone. */
export function closedByOrder({ snapshot, now }: Context): Closure | undefined {
  const { order, paused } = snapshot.orders;
  if (!order || !isOpen(order)) {
    const stopped = order?.stoppedBy === undefined ? undefined : `Stopped by ${order.stoppedBy}.`;
    return { reason: order?.ended ?? stopped ?? paused ?? 'The pool has not been started.', final: true };
  }
  const { until } = order.bounds;
  if (until !== undefined && now >= until) return { reason: `Its time ran out at ${formatTime(until)}.`, final: true };
  return paused === undefined ? undefined : { reason: paused };
}

/** What takes the records to tell. `usd` is what admitting one more issue would reserve. */
export function closedByRecords(
  context: Context,
  capacity: Capacity,
  ledger: Ledger,
  troubles: Troubles,
  usd: number,
): Closure | undefined {
  const { order } = context.snapshot.orders;
  const inFlight = capacity.inFlight();
  const maxMerges = order?.bounds.maxMerges;
  if (order && maxMerges !== undefined) {
    const merged = mergedSince(ledger, order.startedAt).length;
    const limit = counted(maxMerges, 'merge');
    if (merged >= maxMerges) return { reason: `It has reached its ${limit}.`, final: true };
    if (merged + inFlight >= maxMerges) return { reason: `The work in flight would make its ${limit}.` };
  }
  const spend = capacity.spend(ledger);
  const short = poolShortfall(context, spend, usd);
  if (short) {
    const final = poolShortfall(context, { ...spend, reservedUsd: 0 }, usd)?.bound === 'order';
    return { reason: short.message, final };
  }
  const share = shareShortfall(context, ledger, usd, context.snapshot.shard.index);
  if (share) return { reason: share.message };
  if (troubles.ci) return { reason: troubles.ci.message };
  return tooManyPulls(context, ledger) ?? probing(context, capacity, troubles) ?? tooManyWrites(context, ledger);
}

/** Each issue in flight has a pull request or is about to, and those that were handed over count while they are open. */
function tooManyPulls(context: Context, ledger: Ledger): Closure | undefined {
  const limit = context.config.maxOpenPrs ?? 2 * context.slots;
  const hasRoom = (records: ItemRecord[]): boolean =>
    shareLeft(
      context,
      limit,
      records.map(({ item, locks }) => ({ item, locks, amount: 1 })),
    ) > 0;
  const counted = [...ledger.values()].filter(
    (record) => isInFlight(record) || (record.phase === 'blocked' && record.pull),
  );
  if (hasRoom(counted)) return undefined;
  const isOpenStill = ({ pull = 0 }: ItemRecord): boolean =>
    (context.need('standing', { number: pull })?.state ?? 'open') === 'open';
  if (hasRoom(counted.filter((record) => isInFlight(record) || isOpenStill(record)))) return undefined;
  return { reason: `${limit} of the pool's pull requests are open or on their way, which is "max-open-prs".` };
}

function probing({ now }: Context, capacity: Capacity, { failing }: Troubles): Closure | undefined {
  if (!failing) return undefined;
  if (capacity.count(({ record }) => liveDispatch(record)?.stage === 'implement') > 0)
    return { reason: failing.message };
  return now < (failing.until ?? 0) ? { reason: failing.message, retryAt: failing.until } : undefined;
}

function tooManyWrites({ now }: Context, ledger: Ledger): Closure | undefined {
  const recent = [...ledger.values()].flatMap(({ dispatches }) => dispatches.filter(({ at }) => at > now - HOUR));
  if (recent.length < MAX_DISPATCHES_PER_HOUR) return undefined;
  const reason = `${MAX_DISPATCHES_PER_HOUR} runs have started within the hour, and more would pass GitHub's limit on writes.`;
  return { reason, retryAt: now + 5 * MINUTE };
}
