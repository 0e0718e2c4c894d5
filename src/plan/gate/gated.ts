import { type Cause, isExcusable } from '../../model/dispatch.js';
import type { PullAction } from '../../model/plan.js';
import type { Base, Pull } from '../../model/pull.js';
import { type ItemRecord, roundOf } from '../../model/record.js';
import { MINUTE } from '../../model/time.js';
import type { Context } from '../context.js';
import { block, type Handover, park, thenRequeue } from '../handover.js';
import { type Step, wishFor } from '../step.js';
import { lastCheckAt } from './checks.js';

/** A pull request at the gate: open, ready, and at the commit where the pool's last run left it. */
export interface Gated {
  context: Context;
  record: ItemRecord;
  pull: Pull;
  base: Base;
}

export const MACHINE_DEADLINE_MS = 60 * MINUTE;

/** For how long nothing has happened to it, nor at any of these times. */
export function quietMs({ context, record, pull }: Gated, ...times: number[]): number {
  const lastRun = record.dispatches.at(-1)?.end?.at ?? 0;
  return context.now - Math.max(record.since, lastRun, lastCheckAt(pull.checks), ...times);
}

/** Waits for a machine, and asks a person once it has been silent for too long. */
export function waitFor(gated: Gated, what: string, remedy: string, ...times: number[]): Step {
  const { context, record, pull } = gated;
  if (quietMs(gated, ...times) < MACHINE_DEADLINE_MS) {
    return { record, awaits: 'ci', why: `#${pull.number} waits for ${what}.` };
  }
  return park(context, record, {
    key: `stuck:${pull.head}`,
    what: `Pull request #${pull.number} has waited over ${MACHINE_DEADLINE_MS / MINUTE} minutes for ${what}.`,
    next: `${remedy} The pool then goes on by itself.`,
  });
}

export function wishToAct(record: ItemRecord, why: string, action: PullAction): Step {
  return { record, awaits: 'pool', why, wish: { kind: 'act', action } };
}

/** The fixes of this round that count against a ceiling. A run that the pool or the engine cut short does not. */
export function fixesFor(record: ItemRecord, cause: Cause): number {
  return roundOf(record).filter((fix) => fix.stage === 'fix' && fix.cause === cause && !fix.serves && !isExcusable(fix))
    .length;
}

/** A fix for this cause, or a person once the limit is reached. */
export function fixOrBlock(gated: Gated, cause: Cause, limit: number, fault: Omit<Handover, 'key' | 'next'>): Step {
  const { context, record, pull } = gated;
  const fixes = fixesFor(record, cause);
  if (fixes < limit) {
    return wishFor(record, `Started a fix (${fixes + 1} of ${limit}). ${fault.what}`, { stage: 'fix', cause });
  }
  return block(context, record, {
    ...fault,
    key: cause,
    what: `${fault.what} ${fixes} ${fixes === 1 ? 'fix has' : 'fixes have'} not settled it.`,
    next: `Finish #${pull.number} and merge it yourself or, for another round, mend what you can, ${thenRequeue(context, record)}.`,
  });
}
