import type { Clock } from '../../src/net/clock.js';

export const START = Date.parse('2027-01-08T17:00:00Z');

interface Timer {
  time: number;
  fire: () => void;
}

/** Keeps the list in order of time, and timers of the same time in order of arrival. */
function schedule(timers: Timer[], timer: Timer): () => void {
  timers.splice(timers.findLastIndex(({ time }) => time <= timer.time) + 1, 0, timer);
  return () => {
    if (timers.includes(timer)) timers.splice(timers.indexOf(timer), 1);
  };
}

/** Time moves only when someone sleeps or calls `advance`. */
export class VirtualClock implements Clock {
  #now = START;
  readonly #events: Timer[] = [];
  readonly #sleepers: Timer[] = [];

  now = (): number => this.#now;

  /** Sleeps that overlap wake in order, each at its own call time plus `ms`. */
  sleep = (ms: number, signal?: AbortSignal): Promise<void> =>
    new Promise((resolve, reject) => {
      const time = this.#now + ms;
      const fire = () => {
        try {
          this.#runUntil(time, signal);
          signal?.throwIfAborted();
          resolve();
        } catch (error) {
          reject(error);
        }
      };
      schedule(this.#sleepers, { time, fire });
      setImmediate(() => this.#sleepers.shift()?.fire());
    });

  advance(ms: number): void {
    this.#runUntil(this.#now + ms);
  }

  /** Returns a function that cancels the event. */
  at(time: number | string, fire: () => void): () => void {
    return schedule(this.#events, { time: new Date(time).getTime(), fire });
  }

  after(ms: number, fire: () => void): () => void {
    return this.at(this.#now + ms, fire);
  }

  get nextEventAt(): number | undefined {
    return this.#events[0]?.time;
  }

  #runUntil(time: number, signal?: AbortSignal): void {
    while (!signal?.aborted) {
      const event = this.#events[0];
      const isDue = event !== undefined && event.time <= time;
      this.#now = Math.max(this.#now, isDue ? event.time : time);
      if (!isDue) return;
      this.#events.shift();
      event.fire();
    }
  }
}
