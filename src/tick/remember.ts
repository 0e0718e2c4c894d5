import { isOpen } from '../model/order.js';
import type { Plan } from '../model/plan.js';
import { LISTED_AFTER_MS } from '../model/snapshot.js';
import { isActive } from '../plan/capacity.js';
import type { Observer } from './observer.js';

/** Leaves in the run's memory what saves the next tick a request. `began` is when this tick did. */
export function remember({ session: { memory }, snapshot }: Observer, plan: Plan, began: number): void {
  memory.ledger = plan.ledger;
  memory.troubles = plan.troubles;
  const readAll =
    !snapshot.facts.anyFailed() && snapshot.facts.all('poll').every(([, poll]) => poll.state !== 'unknown');
  const heardAll = readAll && snapshot.spoiled.size === 0 && isOpen(snapshot.orders.order);
  if (heardAll) memory.listenedAt = began - LISTED_AFTER_MS;
  if (plan.queue) memory.holds = plan.holds;
  const busy = new Set([...plan.statuses.map(({ number }) => number), ...snapshot.spoiled]);
  for (const [number, item] of snapshot.facts.all('item')) {
    if (item?.stored && isActive(item.stored.value)) busy.add(number);
    else if (item && !busy.has(number)) memory.idle.set(number, item.updatedAt);
  }
  memory.active = [...busy];
}
