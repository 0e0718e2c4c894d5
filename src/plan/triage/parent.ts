import type { Item } from '../../model/issue.js';
import { hasLabel } from '../../model/labels.js';
import { type ItemRecord, inPhase } from '../../model/record.js';
import { MAX_CHILDREN, readChecklist, syncChecklist } from '../../model/text/checklist.js';
import { approvalOf, stillApproved, type Verdict } from '../approval.js';
import type { Context } from '../context.js';
import { park } from '../handover.js';
import { openIssue, recoverOpening } from '../offspring.js';
import { firstLabel } from '../steering.js';
import { idle, type Step, settled, unknown } from '../step.js';
import { rewrite } from './rewrite.js';

/** A writer may add to the checklist, but not without end. */
const MAX_OPENED = 2 * MAX_CHILDREN;

/** Opens a decomposed issue's children one at a time, from its checklist as it now stands, and closes it after the last. */
export function tendParent(context: Context, item: Item, before: ItemRecord): Step {
  const { labels, humanLabels } = context.config;
  if (item.state !== 'open' || !hasLabel(item.labels, labels.decomposed, labels.inProgress)) {
    return settled(inPhase(before, 'released', context.now), 'Let it go: a person closed it or removed its label.');
  }
  if (context.snapshot.orders.paused || firstLabel(item.labels, [labels.blocked, ...humanLabels])) return idle(before);

  const verdict = approvedText(context, item, before);
  if (!verdict) return unknown(before, 'who edited it');
  if ('refusal' in verdict) {
    const next = `Check its checklist, then remove the label "${labels.decomposed}" and add it again.`;
    return park(context, before, { key: 'edited', what: verdict.refusal, next });
  }
  const record = { ...before, approval: verdict.approval, needs: undefined };
  return recoverOpening(context, record) ?? nextChild(context, item, record);
}

/** A parent that was let go goes on where it was once a writer gives it its label again. */
export function takeParentBack(context: Context, item: Item, record: ItemRecord): Step {
  const { decomposed } = context.config.labels;
  if (item.state !== 'open' || !hasLabel(item.labels, decomposed)) return idle(record);
  const verdict = approvalOf(context, item, decomposed);
  if (!verdict) return unknown(record, 'who labelled it');
  if ('refusal' in verdict) return idle(record);
  const step = tendParent(context, item, inPhase({ ...record, approval: verdict.approval }, 'decomposed', context.now));
  return { ...step, did: ['Took it back.', ...(step.did ?? [])] };
}

function approvedText(context: Context, item: Item, record: ItemRecord): Verdict {
  const verdict = stillApproved(context, item, record.approval);
  if (!verdict || 'approval' in verdict) return verdict;
  const renewed = approvalOf(context, item, context.config.labels.decomposed);
  return renewed && ('approval' in renewed ? renewed : verdict);
}

function nextChild(context: Context, item: Item, record: ItemRecord): Step {
  const opened = record.opened ?? [];
  const entry = readChecklist(item.body)?.find(({ checked }) => !checked);
  // The last child is waited for even if its line is gone, and so is an issue that a writer has put on the list.
  const watched = [...new Set([opened.at(-1)?.number ?? [], entry?.number ?? []].flat())];
  const states = watched.map((number) => isClosed(context, number));
  if (states.includes(undefined)) return unknown(record, 'its children');

  const closed = (number: number): boolean => states[watched.indexOf(number)] ?? true;
  const listed = entry?.number === undefined ? [] : [{ title: entry.title, number: entry.number }];
  const children = [...opened, ...listed].map(({ title, number }) => ({ title, number, closed: closed(number) }));
  const body = syncChecklist(item.body, children);
  if (body !== item.body) return rewrite(context, item, record, { title: item.title, body });
  if (states.includes(false)) return idle(record);

  if (!readChecklist(item.body) || (entry && opened.length >= MAX_OPENED)) {
    const what = entry ? `It has had ${MAX_OPENED} children, the most for one issue.` : 'Its checklist is gone.';
    return park(context, record, {
      key: 'checklist',
      what,
      next: 'Restore or shorten the checklist, or close the issue.',
    });
  }
  if (!entry) return settled(inPhase(record, 'done', context.now), 'Closed it: its last child is closed.');
  return openIssue(context, item, record, { text: entry, relation: 'child', label: context.config.labels.ready });
}

/** A child that was deleted, or closed for any reason, releases the next. */
function isClosed(context: Context, number: number): boolean | undefined {
  const child = context.need('item', number);
  return child === undefined ? undefined : child?.state !== 'open';
}
