import type { FollowUpsAnswer } from '../../model/answers.js';
import { clip } from '../../model/clip.js';
import { hasEnded } from '../../model/dispatch.js';
import type { Item } from '../../model/issue.js';
import type { ItemRecord } from '../../model/record.js';
import { isDuplicate } from '../../model/text/relevance.js';
import type { Context } from '../context.js';
import { openIssue, recoverOpening } from '../offspring.js';
import { nextTry } from '../retry.js';
import { idle, type Step, unknown, wishFor } from '../step.js';

/** Debts wait in the record until they are opened, and the record has to fit in a comment. */
const MAX_DEBT_CHARS = 1200;

/** After a merge: one run for the debts and lessons, then an issue for each debt. `undefined` when neither is due. */
export function followUp(context: Context, item: Item, record: ItemRecord): Step | undefined {
  if (record.phase !== 'done' || context.snapshot.orders.paused) return undefined;
  if (record.debts?.length) return recoverOpening(context, record) ?? openDebt(context, item, record);
  if (!record.followUpsDue) return undefined;
  const tries = record.dispatches
    .slice(record.roundStart)
    .filter(hasEnded)
    .filter(({ stage }) => stage === 'follow-ups');
  const again = context.config.followUps === 'off' ? undefined : nextTry(record, tries);
  if (!again) return idle({ ...record, followUpsDue: undefined });
  return wishFor(record, 'Started to collect its follow-ups.', { stage: 'follow-ups', aside: true, ...again });
}

export function withFollowUps(record: ItemRecord, { items, lessons }: FollowUpsAnswer): ItemRecord {
  const debts = items.map(({ title, body }) => ({ title, body: clip(body, MAX_DEBT_CHARS) }));
  return { ...record, followUpsDue: undefined, debts, lessons };
}

function openDebt(context: Context, item: Item, record: ItemRecord): Step {
  const { followUps, labels } = context.config;
  const [debt] = record.debts ?? [];
  const isNew = debt && isNewTask(context, debt.title);
  if (isNew === undefined || !debt) return unknown(record, 'the open issues');
  if (!isNew) {
    const rest = { ...record, debts: record.debts?.slice(1) };
    return (rest.debts?.length && openDebt(context, item, rest)) || idle(rest);
  }
  // One generation deep, or the pool could feed itself for ever.
  const queued = followUps === 'queue' && item.origin?.relation !== 'follow-up';
  return openIssue(context, item, record, {
    text: debt,
    relation: 'follow-up',
    label: queued ? labels.new : undefined,
  });
}

/** What the pool has just opened is not in the backlog yet, and what it opened earlier may have been turned down. */
function isNewTask(context: Context, title: string): boolean | undefined {
  const [backlog, ledger] = [context.need('backlog', 'open'), context.need('ledger', null)];
  if (!backlog || !ledger) return undefined;
  const records = [...ledger.values(), ...context.snapshot.facts.records()];
  const known = [...backlog.values(), ...records.flatMap(({ opened }) => opened ?? [])];
  return !isDuplicate(
    title,
    known.map((one) => one.title),
  );
}
