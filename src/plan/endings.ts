import type { EndedDispatch } from '../model/dispatch.js';
import { usdOf } from '../model/ledger.js';
import { type ItemRecord, roundOf, stallsOf } from '../model/record.js';
import type { Context } from './context.js';
import { block, thenRequeue } from './handover.js';
import type { Step } from './step.js';

/** The reaper's ceiling. */
export function blockIfStalled(context: Context, record: ItemRecord): Step | undefined {
  const stalls = stallsOf(record);
  if (stalls < context.config.limits.attempts) return undefined;
  return block(context, record, {
    key: 'stalled',
    what: `Its agent stalled ${stalls} times and was cancelled each time.`,
    next: `Split the issue or raise "timeout-minutes", ${thenRequeue(context, record)}.`,
  });
}

export function blockGivenUp(context: Context, record: ItemRecord, { stage, end }: EndedDispatch): Step {
  return block(context, record, {
    key: 'gave-up',
    what: `The ${stage} agent could not go on.`,
    quote: end.note,
    next: `Settle that in the issue's text, ${thenRequeue(context, record)}.`,
  });
}

/** Whether the last dispatch's session can take another run. */
export function canContinue(record: ItemRecord, last: EndedDispatch): boolean {
  const spent = usdOf(roundOf(record).filter(({ session, end }) => session === last.session && end.basis !== 'cap'));
  return last.end.outcome !== 'deleted' && record.lostSession !== last.session && spent < last.capUsd;
}
