import { z } from 'zod';
import { type EngineFault, FAULT_KINDS, type FaultKind } from './engine.js';
import { MINUTE } from './time.js';

/** A fault of the pool's, not of any issue. It lasts across ticks so that it backs off and is said once. */
export const troubleSchema = z.object({
  /** Beside the engine's faults: issues failing in a row, CI that cannot run, and a red base. */
  kind: z.enum([...FAULT_KINDS, 'failing', 'ci', 'base']),
  message: z.string(),
  since: z.number(),
  /** Ticks in a row that met it. */
  count: z.number(),
  /** Nothing is tried before this time. */
  until: z.number().optional(),
  /** A run met it after a start that worked, so only a run that finishes shows that it is over. */
  inRun: z.boolean().optional(),
});
export type Trouble = z.infer<typeof troubleSchema>;

/** By the engine's name, or by kind where no one engine is at fault. */
export type Troubles = Record<string, Trouble>;

const BACKOFF_MINUTES = [8, 16, 30];
const STRIKES = 3;
const PASSING_STRIKES = 5;
const PASSING_PAUSE_MS = 3 * MINUTE;

/** These pass without anyone's help. */
export function isPassing(kind: Trouble['kind']): boolean {
  return kind === 'full' || kind === 'rate' || kind === 'outage';
}

/** While a refused key is backed off from, not even a read is sent with it. */
export function isLockedOut(trouble: Trouble | undefined, now: number): boolean {
  return trouble?.kind === 'auth' && now < (trouble.until ?? 0);
}

export function isPoolFault(kind: FaultKind): boolean {
  return kind !== 'session' && kind !== 'request';
}

/** The pause after a number of earlier pauses. */
export function backoffAfter(pauses: number): number {
  return (BACKOFF_MINUTES[Math.min(pauses, BACKOFF_MINUTES.length - 1)] ?? 0) * MINUTE;
}

export function afterFault(before: Trouble | undefined, { kind, message }: EngineFault, now: number): Trouble {
  const same = before?.kind === kind ? before : undefined;
  if (same?.until !== undefined && now < same.until) return same;
  const count = (same?.count ?? 0) + 1;
  const trouble = { kind, message, count, since: same?.since ?? now };
  if (isPassing(kind)) return count < PASSING_STRIKES ? trouble : { ...trouble, until: now + PASSING_PAUSE_MS };
  return count < STRIKES ? trouble : { ...trouble, until: now + backoffAfter(count - STRIKES) };
}
