import { type EndedDispatch, isExcusable } from '../model/dispatch.js';
import type { ItemRecord } from '../model/record.js';
import { canContinue } from './endings.js';
import type { DispatchWish } from './step.js';

/** The first try, and one more. */
const TRIES = 2;

/**
 * How to ask for an answer, given the runs that were asked for it and gave none. `undefined` when they are enough.
 * A stall is not among them, since the reaper keeps its own count.
 */
export function nextTry(
  record: ItemRecord,
  unanswered: readonly EndedDispatch[],
): Pick<DispatchWish, 'cause' | 'continues'> | undefined {
  const tries = unanswered.filter((run) => !isExcusable(run) && (run.aside || run.end.outcome !== 'stalled'));
  if (tries.length >= TRIES) return undefined;
  const last = tries.at(-1);
  if (last?.end.outcome !== 'unanswered' || last !== record.dispatches.at(-1)) return { cause: 'first' };
  return { cause: 'reask', continues: canContinue(record, last) };
}
