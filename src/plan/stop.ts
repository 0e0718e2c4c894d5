import { isOpen } from '../model/order.js';
import { HOUR } from '../model/time.js';
import { closedByRecords } from './bounds.js';
import type { Capacity } from './capacity.js';
import type { Context } from './context.js';
import type { Filling } from './queue/fill.js';
import { owns } from './shards.js';
import type { Step } from './step.js';

/** An engine that has been failing for this long is left to the hourly schedule, which costs fewer minutes. */
const WATCHES_TROUBLE_MS = 2 * HOUR;

/** Why the order ends now, if it does. Whatever is unknown keeps it going. */
export function endOf(context: Context, capacity: Capacity, { queue, closure }: Filling): string | undefined {
  const { orders, spoiled } = context.snapshot;
  if (!orders.order || orders.order.ended !== undefined || spoiled.size > 0) return undefined;
  if (context.snapshot.shard.index !== 1) return undefined;
  if (orders.paused !== undefined && isOpen(orders.order)) return undefined;
  if (capacity.count(({ awaits }) => awaits !== 'person') > 0) return undefined;

  const empty = queue !== undefined && queue.view.queued === 0 && !queue.unknown && !queue.awaitsLock;
  if (!closure?.final && !empty) return undefined;
  const ledger = capacity.ledger();
  if (!ledger || capacity.unreadable().length > 0) return undefined;
  const reached = closure?.final ? closure : closedByRecords(context, capacity, ledger, {}, 0);
  if (reached?.final) return reached.reason;
  return queue?.barred ?? (context.config.autoStop ? 'The queue is empty.' : undefined);
}

/** When a tick could next find something to do. There is no such time while only people are awaited. */
export function wakeAt(context: Context, capacity: Capacity, { closure }: Filling): number | undefined {
  const { snapshot, now } = context;
  const lasting = Object.entries(snapshot.troubles).some(
    ([name, { kind, since }]) => name !== kind && now - since >= WATCHES_TROUBLE_MS,
  );
  const paused = snapshot.orders.paused !== undefined;
  // Shard 1 has to be there to merge the others' work and to draw it on the dashboard.
  const minds = ({ record }: Step): boolean => snapshot.shard.index === 1 || owns(context, record);
  const busy =
    capacity.count((step) => minds(step) && (step.awaits === 'agent' || (step.awaits === 'ci' && !paused))) > 0;
  if (busy) return now;
  if (lasting) return undefined;
  const unread = capacity.count(({ unknown }) => unknown === true) > 0;
  // An engine's failure has its own backoff; GitHub's is worth another try at once.
  const failed = snapshot.spoiled.size > 0 || (snapshot.facts.anyFailed() && snapshot.faulted.size === 0);
  return unread || failed ? now : (capacity.retryAt ?? closure?.retryAt);
}
