import type { Ledger } from '../model/facts.js';
import { isInFlight } from '../model/record.js';
import { MINUTE, SECOND } from '../model/time.js';

/** One of GitHub's hourly allowances, and how much of it a tick takes. */
export interface Allowance {
  limit: number;
  remaining: number;
  resetAt: number;
  perTick: number;
}

/** Half of it is the usual wait for the next step, which is under 30 seconds. */
const USUAL_PAUSE_MS = 40 * SECOND;
/** Caps are enforced only by ticks, so they never stop altogether. */
const LONGEST_PAUSE_MS = 10 * MINUTE;
/** The share of each allowance that is left to the repository's other workflows. */
const LEFT_TO_OTHERS = 0.3;

const MAX_FAILED_RUNS = 3;
/** A workflow without its concurrency group would start every successor at once, and each would start another. */
const MAX_UNFINISHED_RUNS = 3;

/** The most that each event usually takes: the record, its labels and, at the end, the merge and the tidying up. */
const WRITES = { start: 4, checkpoint: 1, end: 3, settling: 6 };

/** The pause that spreads what may still be spent over the time until it is renewed. */
export function pauseMs(allowances: readonly Allowance[], pollIntervalMs: number, now: number): number {
  const pauses = allowances.map(({ limit, remaining, resetAt, perTick }) => {
    const ticks = (remaining - limit * LEFT_TO_OTHERS) / perTick;
    return perTick === 0 ? 0 : (resetAt - now) / Math.max(1, ticks);
  });
  return Math.min(LONGEST_PAUSE_MS, Math.max(USUAL_PAUSE_MS, pollIntervalMs, ...pauses));
}

/**
 * Judged by the workflow's other runs, newest first. Evicted and skipped ones say nothing either way. `proven` says
 * that this run has ticked through to a sound end, which makes it no link in a chain of failures.
 */
export function mayRelay(
  runs: readonly { status: string | null; conclusion: string | null }[],
  proven: boolean,
  shards: number,
): boolean {
  // Each shard can be at work in a different run.
  if (runs.filter(({ status }) => status === 'in_progress').length >= MAX_UNFINISHED_RUNS + shards - 1) return false;
  const verdicts = runs.filter(
    ({ conclusion }) => conclusion !== null && conclusion !== 'skipped' && conclusion !== 'cancelled',
  );
  const latest = verdicts.slice(0, MAX_FAILED_RUNS);
  return proven || latest.length < MAX_FAILED_RUNS || latest.some(({ conclusion }) => conclusion === 'success');
}

/** When earlier runs wrote, oldest first. GitHub limits the writes of an hour and does not say how many are left. */
export function pastWrites(ledger: Ledger): number[] {
  const repeated = (at: number | undefined, count: number): number[] => (at === undefined ? [] : Array(count).fill(at));
  const times = [...ledger.values()].flatMap((record) => [
    ...record.dispatches.flatMap(({ at, progress, end }) => [
      ...repeated(at, WRITES.start),
      ...repeated(progress?.at, WRITES.checkpoint),
      ...repeated(end?.at, WRITES.end),
    ]),
    ...repeated(isInFlight(record) ? undefined : record.since, WRITES.settling),
  ]);
  // Each tick that changed anything has also rewritten the dashboard.
  const ticks = new Map(times.map((at) => [Math.floor(at / USUAL_PAUSE_MS), at]));
  return [...times, ...ticks.values()].sort((a, b) => a - b);
}
