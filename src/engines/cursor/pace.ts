import { MINUTE } from '../../model/time.js';
import type { Transport } from '../../net/transport.js';

/** Cursor's limit for each endpoint. */
const REQUESTS_PER_MINUTE = 20;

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
