/** How often the live runs are read, and which of them, within Cursor's rate limit. */

import { MINUTE, SECOND } from '../../model/time.js';

/** A little under the limit of twenty a minute, which leaves room for a `status` run beside the pool. */
export const READS_PER_POLL = 18;

const SHORTEST_POLL_INTERVAL_MS = 20 * SECOND;

/** Active runs always get a few reads, since only their usage shows that they have reached a cap. */
const READS_KEPT_FOR_ACTIVE = 4;

/** Steps of this size cover a circle evenly, so no rhythm of polls keeps landing on the same runs. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export function pollIntervalMs(liveRuns: number): number {
  const reads = Math.min(liveRuns, READS_PER_POLL);
  return Math.max(SHORTEST_POLL_INTERVAL_MS, Math.ceil((reads * MINUTE) / READS_PER_POLL));
}

/** Which runs one poll reads when it cannot read them all: the ended first, then a share of the active. */
export function chooseReads<T>(ended: T[], active: T[], now: number): T[] {
  const first = rotatingShare(ended, READS_PER_POLL - Math.min(active.length, READS_KEPT_FOR_ACTIVE), now);
  return [...first, ...rotatingShare(active, READS_PER_POLL - first.length, now)];
}

function rotatingShare<T>(items: T[], size: number, now: number): T[] {
  const offset = Math.floor(((Math.floor(now / MINUTE) * GOLDEN_RATIO) % 1) * items.length);
  return [...items.slice(offset), ...items.slice(0, offset)].slice(0, size);
}
