import { type Account, dispatchesOf } from '../model/account.js';
import type { Ledger } from '../model/facts.js';
import type { Item } from '../model/issue.js';
import { flightLabels, hasLabel } from '../model/labels.js';
import { ledgerStart } from '../model/ledger.js';
import type { ItemRecord } from '../model/record.js';
import { blankRecord } from './blank.js';
import type { Context } from './context.js';
import { block, thenRequeue } from './handover.js';
import { type Step, settled } from './step.js';

/**
 * What the dashboard remembers of the records that the listing no longer has, as far back as the budgets look.
 * A run that was live counts however old it is, since no label may show it.
 */
export function lostRecords(context: Context, ledger: Ledger): ItemRecord[] {
  const from = ledgerStart(context.snapshot.orders.order, context.now);
  return accounts(context)
    .filter(({ item, at, live }) => (at >= from || live) && !ledger.has(item))
    .map((account) => standIn(context, { number: account.item, title: '' }, account));
}

/** An item whose record was deleted gets a new one. What was in flight cannot go on without the old. */
export function restore(context: Context, item: Item): Step | undefined {
  const account =
    item.stored || item.unreadable ? undefined : accounts(context).find((one) => one.item === item.number);
  if (!account) return undefined;
  const record = standIn(context, item, account);
  if (!hasLabel(item.labels, ...flightLabels(context.config.labels)))
    return settled(record, 'Replaced its deleted record.');
  return block(context, record, {
    key: 'deleted',
    what: "The pool's record of it was deleted, so the pool has stopped its work.",
    next: `Merge its pull request yourself or, to begin again, close any that is open, ${thenRequeue(context, record)}.`,
  });
}

function accounts({ snapshot }: Context): Account[] {
  return snapshot.dashboard?.memo?.accounts ?? [];
}

function standIn(context: Context, item: Pick<Item, 'number' | 'title'>, account: Account): ItemRecord {
  const by = context.snapshot.orders.order?.startedBy ?? context.snapshot.viewer.login;
  const blank = blankRecord(context, item, { by, at: account.at, hash: '' }, 'released');
  const dispatches = dispatchesOf(blank.repository, account);
  return { ...blank, dispatches, roundStart: account.runs, merges: account.merges };
}
