import { digestOf } from '../model/issue.js';
import { sameJson } from '../model/json.js';
import type { Change } from '../model/plan.js';
import type { Context } from './context.js';
import type { ItemStep } from './step.js';
import { writesFor } from './writes.js';

/** What it takes to carry a step out, or `undefined` when GitHub already agrees with it. */
export function changeFor(
  context: Context,
  { item, record, did = [], chores = [], writes = [], action }: ItemStep,
): Change | undefined {
  const { additions: derived, removals } = writesFor(context, item, record);
  const additions = [...derived, ...writes];
  // A label of the pool's is known by its place just after a write of the record.
  const relabels = additions.some((write) => write.kind === 'add-labels' && write.subjectId === item.id);
  const saves = relabels || !sameJson(record, item.stored?.value);
  if (!saves && !action && additions.length + removals.length + record.outbox.length === 0) return undefined;
  const continued = action?.kind === 'start' ? action.request.session : undefined;
  return {
    item,
    reasons: did,
    chores: chores.filter((chore) => chore.kind !== 'archive' || chore.session !== continued),
    record: saves ? { ...record, title: item.title } : record,
    saves,
    additions,
    action,
    removals,
  };
}

/** The same for two tries at one change, since it leaves out what a mere try alters: the record's times and counts. */
export function signatureOf({ record, additions, action, removals }: Change): string {
  const { item, phase, needs, outbox, triage, heard, requests, debts, opened, followUpsDue } = record;
  const last = record.dispatches.at(-1);
  const state = [item, phase, needs, outbox, triage, heard, requests, debts, opened, followUpsDue];
  return digestOf([state, last?.key, last?.runId, last?.end?.outcome, additions, action, removals]);
}
