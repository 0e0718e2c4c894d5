import type { Quota } from '../github/client.js';
import type { Allowance } from '../plan/heartbeat.js';

/** Learns what a tick costs from how the allowances fall. */
export class QuotaMeter {
  private readonly seen = new Map<string, { remaining: number; cost: number }>();

  constructor(private readonly quotas: ReadonlyMap<string, Quota>) {}

  allowances(): Allowance[] {
    return [...this.quotas].map(([name, quota]) => {
      const before = this.seen.get(name);
      const cost = before ? Math.max(0, before.remaining - quota.remaining) : 1;
      this.seen.set(name, { remaining: quota.remaining, cost });
      // The cheaper of the last two, so that one busy tick does not slow the quiet ones after it.
      return { ...quota, perTick: Math.min(cost, before?.cost ?? cost) };
    });
  }
}
