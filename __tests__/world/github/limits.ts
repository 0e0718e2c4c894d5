import type { VirtualClock } from '../clock.js';
import type { Reply } from '../http.js';
import { ACTIONS_BOT } from './state.js';

export type Resource = 'core' | 'graphql';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const POINTS_PER_MINUTE = { core: 900, graphql: 2000 };

export interface Quota {
  limit: number;
  used: number;
  resetAt: number;
}

/** Primary quotas and secondary limits, for each login, in virtual time. */
export class Limits {
  /** When false, use is still counted but nothing is refused. */
  enabled = true;
  /** Requests and aliases turned down. */
  refusals = 0;
  readonly #clock: VirtualClock;
  readonly #quotas = new Map<string, Quota>();
  readonly #moments = new Map<string, number[]>();

  constructor(clock: VirtualClock) {
    this.#clock = clock;
  }

  /** The current hour's. Setting `used` stands for the repository's other workflows. */
  quota(resource: Resource, login = ACTIONS_BOT): Quota {
    const key = `${resource} ${login}`;
    const now = this.#clock.now();
    const current = this.#quotas.get(key);
    if (current && now < current.resetAt) return current;
    const limit = current?.limit ?? (login === ACTIONS_BOT ? 1000 : 5000);
    const fresh = { limit, used: 0, resetAt: Math.floor(now / 1000) * 1000 + HOUR };
    this.#quotas.set(key, fresh);
    return fresh;
  }

  remaining(resource: Resource, login = ACTIONS_BOT): number {
    const { limit, used } = this.quota(resource, login);
    return this.enabled ? Math.max(0, limit - used) : limit;
  }

  headers(resource: Resource, login: string): Record<string, string> {
    const { limit, resetAt } = this.quota(resource, login);
    const remaining = this.remaining(resource, login);
    return {
      'x-ratelimit-limit': `${limit}`,
      'x-ratelimit-remaining': `${remaining}`,
      'x-ratelimit-used': `${limit - remaining}`,
      'x-ratelimit-reset': `${resetAt / 1000}`,
      'x-ratelimit-resource': resource,
    };
  }

  /** Charges a request, or returns its refusal. */
  admit(resource: Resource, login: string, points: number, writes: boolean): Reply | undefined {
    if (this.remaining(resource, login) === 0) {
      this.refusals++;
      const message = 'API rate limit exceeded for installation.';
      if (resource === 'core') return { status: 403, body: { message } };
      return { status: 200, body: { errors: [{ type: 'RATE_LIMITED', message }] } };
    }
    const key = `${resource} ${login}`;
    const wait = Math.max(this.#wait(key, POINTS_PER_MINUTE[resource], MINUTE), writes ? this.#contentWait(login) : 0);
    if (wait > 0) {
      this.refusals++;
      const message = 'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.';
      return { status: 403, headers: { 'retry-after': `${Math.ceil(wait / 1000)}` }, body: { message } };
    }
    this.quota(resource, login).used += points;
    this.#note(key, writes ? 5 : 1);
    return undefined;
  }

  /** Charges one single write, if the content limits allow it. */
  admitContent(login: string): boolean {
    const isAllowed = this.#contentWait(login) === 0;
    if (isAllowed) this.#note(`content ${login}`, 1);
    else this.refusals++;
    return isAllowed;
  }

  #contentWait(login: string): number {
    return Math.max(this.#wait(`content ${login}`, 80, MINUTE), this.#wait(`content ${login}`, 500, HOUR));
  }

  #wait(key: string, allowed: number, windowMs: number): number {
    const oldest = this.#moments.get(key)?.at(-allowed);
    return this.enabled && oldest !== undefined ? Math.max(0, oldest + windowMs - this.#clock.now()) : 0;
  }

  #note(key: string, count: number): void {
    const moments = this.#moments.get(key) ?? [];
    moments.push(...Array(count).fill(this.#clock.now()));
    this.#moments.set(key, moments.length > 8000 ? moments.slice(-POINTS_PER_MINUTE.graphql) : moments);
  }
}
