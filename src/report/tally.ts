/** What a report adds up to, worked out once for every page and output. */

import type { Line } from '../model/dashboard.js';
import { ledgerStart, type Merged, mergedSince } from '../model/ledger.js';
import type { Status } from '../model/plan.js';
import type { Report } from '../model/report.js';

/** An issue that waits for a person. */
export type Ask = Line & { pull?: number };

export function activeCount({ statuses }: Report): number {
  return statuses.filter(({ holdsSlot }) => holdsSlot).length;
}

/** Those that a machine is at work on, or soon will be. The rest are among the asks. */
export function flyingOf({ statuses }: Report): Status[] {
  return statuses.filter(({ awaits }) => awaits !== 'person');
}

/** Under the current order, newest first. */
export function mergedOf({ ledger, orders: { order }, at }: Report): Merged[] {
  const merged = ledger ? mergedSince(ledger, order?.startedAt ?? ledgerStart(order, at)) : [];
  return merged.sort((one, other) => other.at - one.at || one.record.item - other.record.item);
}

/** Each issue once. One that is in flight is told by its status, which is fresher than the queue and the ledger. */
export function asksOf(report: Report): Ask[] {
  const inFlight = new Set(report.statuses.map(({ number }) => number));
  return [
    ...report.statuses.filter(({ awaits }) => awaits === 'person').sort(byNumber),
    ...blockedOf(report)
      .filter(({ number }) => !inFlight.has(number))
      .sort(byNumber),
  ];
}

export function byNumber(one: Line, other: Line): number {
  return one.number - other.number;
}

/** A record knows why its issue was blocked, but only the queue knows whether it still is. */
function blockedOf({ ledger, queue }: Report): Ask[] {
  const recorded = new Map<number, Ask>();
  for (const { phase, item, title, needs = '', pull } of ledger?.values() ?? []) {
    if (phase === 'blocked' || phase === 'asking') recorded.set(item, { number: item, title, reason: needs, pull });
  }
  if (!queue) return [...recorded.values()];
  return queue.blocked.map(({ number, title, reason }) => {
    const record = recorded.get(number);
    return { number, title: title || (record?.title ?? ''), reason: record?.reason || reason, pull: record?.pull };
  });
}
