import { clip } from '../model/clip.js';
import type { EngineFault, Started } from '../model/engine.js';
import type { Action } from '../model/plan.js';
import { type ItemRecord, liveDispatch, requeued, withLastDispatch } from '../model/record.js';
import { withoutAside } from './asides/asides.js';
import type { Context } from './context.js';
import { block, thenRequeue } from './handover.js';
import { withOpened, withoutOpening } from './offspring.js';

/** How an action went. `refused` is GitHub's definite no. */
export type Result =
  { started: Started } | { fault: EngineFault } | { refused: string } | { opened: number } | { done: true };

const MAX_REFUSAL_CHARS = 400;

/** The record once its action has been tried. */
export function afterAction(context: Context, record: ItemRecord, action: Action, result: Result): ItemRecord {
  if ('started' in result) return afterStart(record, result.started);
  if ('fault' in result) return action.kind === 'start' ? afterFailedStart(context, record, result.fault) : record;
  if ('done' in result) return record;
  if ('opened' in result) return withOpened(record, result.opened);
  if (action.kind === 'open-issue') return afterRefusedIssue(context, record, result.refused);
  const refused = { ...record, refusal: clip(result.refused, MAX_REFUSAL_CHARS) };
  return action.kind === 'merge' ? withMergeTry(refused, action.commit, context.now) : refused;
}

/** Takes back a dispatch that certainly never ran, which frees its key for the next try. */
export function undoDispatch(record: ItemRecord, now: number): ItemRecord {
  const undone = { ...record, dispatches: record.dispatches.slice(0, -1) };
  return record.dispatches.at(-1)?.admits ? requeued(undone, now) : undone;
}

export function withMergeTry(record: ItemRecord, commit: string, at: number): ItemRecord {
  const before = record.mergeTries?.commit === commit ? record.mergeTries.count : 0;
  return { ...record, mergeTries: { commit, count: before + 1, at } };
}

function afterStart(record: ItemRecord, { runId, url, model, effort }: Started): ItemRecord {
  const dispatch = liveDispatch(record);
  return dispatch ? withLastDispatch(record, { ...dispatch, runId, url, model, effort }) : record;
}

function afterFailedStart(context: Context, record: ItemRecord, { kind, message }: EngineFault): ItemRecord {
  // The run may exist all the same, so the claim stands until a poll has found it or not.
  if (kind === 'outage') return record;
  const undone = undoDispatch(record, context.now);
  const dispatch = liveDispatch(record);
  if (kind === 'session' && dispatch?.afterRunId !== undefined) return { ...undone, lostSession: dispatch.session };
  if (kind !== 'request' && kind !== 'session') return undone;
  // Its pull request may have been merged or closed this moment, which the next look will show.
  const refusal = clip(message, MAX_REFUSAL_CHARS);
  if (record.phase === 'gate' && record.refusal !== refusal) return { ...undone, refusal };
  if (dispatch?.aside) return withoutAside(undone, `The engine refused to start an agent for it. ${message}`);
  return block(context, undone, {
    key: 'refused',
    what: 'The engine refused to start an agent for it.',
    quote: message,
    next: `Mend that, ${thenRequeue(context, record)}.`,
  }).record;
}

function afterRefusedIssue(context: Context, before: ItemRecord, quote: string): ItemRecord {
  const record = withoutOpening(before);
  if (record.phase !== 'decomposed') return record;
  const next = 'Open the rest of its checklist yourself.';
  return block(context, record, { key: 'refused', what: 'GitHub refused to open its next child.', quote, next }).record;
}
