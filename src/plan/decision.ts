import type { Change } from '../model/plan.js';
import { isInFlight, isMerged, liveDispatch } from '../model/record.js';
import type { Decision } from '../model/report.js';
import type { Result } from './outcome.js';

/** What is told of a change: as planned or, given its action's result, as it went. Bookkeeping is not told. */
export function decisionFor(change: Change, at: number, result?: Result): Decision | undefined {
  const { item, reasons } = change;
  if (reasons.length === 0) return undefined;
  const told = { number: item.number, title: item.title, at };
  const failure =
    result && ('fault' in result ? result.fault.message : 'refused' in result ? result.refused : undefined);
  if (failure === undefined) return { ...told, kind: kindOf(change), reason: reasons.join(' ') };
  const kind = result && 'fault' in result && result.fault.kind === 'request' ? 'blocked' : 'other';
  return {
    ...told,
    kind,
    reason: [...reasons.slice(0, -1), `Its ${change.action?.kind} did not go through: ${failure}`].join(' '),
  };
}

function kindOf({ item, record, action }: Change): Decision['kind'] {
  const before = item.stored?.value;
  const adopted = before && liveDispatch(before)?.admits && liveDispatch(before)?.runId === undefined;
  if (isInFlight(record) && (!before || !isInFlight(before) || (adopted && (action || liveDispatch(record)?.runId))))
    return 'started';
  if (before?.phase === record.phase) return 'other';
  return isMerged(record) ? 'merged' : record.phase === 'blocked' ? 'blocked' : 'other';
}
