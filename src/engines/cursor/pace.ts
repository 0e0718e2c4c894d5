import { MINUTE, SECOND } from '../../model/time.js';
import type { Transport } from '../../net/transport.js';

/** Cursor's limit for each endpoint. */
const REQUESTS_PER_MINUTE = 20;
/** A little under the limit, which leaves room for a `status` run beside the pool. */
export const READS_PER_POLL = 18;
const SHORTEST_POLL_INTERVAL_MS = 20 * SECOND;

export type Pacer = <T>(endpoint: string, send: () => Promise<T>) => Promise<T>;

/**
 * Holds each request until a minute after the end of the twentieth before it on its endpoint.
 * Counting from the end keeps the limit however long a request took to arrive.
 */
export function createPacer({ clock, signal }: Transport): Pacer {
  const endings = new Map<string, Promise<number>[]>();
  const inFlight = new Set<Promise<unknown>>();
  const now = (): number => clock.now();

  async function sendInTurn<T>(send: () => Promise<T>, earlier?: Promise<number>): Promise<T> {
    const turn = ((await earlier) ?? Number.NEGATIVE_INFINITY) + MINUTE;
    // A burst goes out in waves, each after the last has been answered.
    while (turn > now() && inFlight.size > 0) await Promise.allSettled(inFlight);
    if (turn > now()) await clock.sleep(turn - now(), signal);
    const reply = send();
    inFlight.add(reply);
    return reply.finally(() => inFlight.delete(reply));
  }

  return (endpoint, send) => {
    const recent = endings.get(endpoint) ?? [];
    const earlier = recent.length === REQUESTS_PER_MINUTE ? recent.shift() : undefined;
    const reply = sendInTurn(send, earlier);
    endings.set(endpoint, [...recent, reply.then(now, now)]);
    return reply;
  };
}

export function pollIntervalMs(liveRuns: number): number {
  const reads = Math.min(liveRuns, READS_PER_POLL);
  return Math.max(SHORTEST_POLL_INTERVAL_MS, Math.ceil((reads * MINUTE) / READS_PER_POLL));
}

/** Active runs always get a few reads, since only their usage shows that they have reached a cap. */
const READS_KEPT_FOR_ACTIVE = 4;

/** Which runs one poll reads when it cannot read them all: the ended first, then a share of the active. */
export function chooseReads<T>(ended: T[], active: T[], now: number): T[] {
  const first = rotatingShare(ended, READS_PER_POLL - Math.min(active.length, READS_KEPT_FOR_ACTIVE), now);
  return [...first, ...rotatingShare(active, READS_PER_POLL - first.length, now)];
}

/** Steps of this size cover a circle evenly, so no rhythm of polls keeps landing on the same runs. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

function rotatingShare<T>(items: T[], size: number, now: number): T[] {
  const offset = Math.floor(((Math.floor(now / MINUTE) * GOLDEN_RATIO) % 1) * items.length);
  return [...items.slice(offset), ...items.slice(0, offset)].slice(0, size);
}
