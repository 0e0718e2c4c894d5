import { isAmong } from '../model/actor.js';
import type { Item } from '../model/issue.js';
import { flightLabels, hasLabel, IN_PROD_LABEL } from '../model/labels.js';
import { type ItemRecord, liveDispatch, type Phase } from '../model/record.js';
import { lastLabelling } from './approval.js';
import type { Context } from './context.js';

/** A person has taken an item out of the pool's hands. */
export interface Withdrawal {
  phase: Phase;
  why: string;
}

export function withdrawalOf(context: Context, item: Item, record: ItemRecord): Withdrawal | undefined {
  const { labels, humanLabels } = context.config;
  if (item.state !== 'open') return { phase: 'released', why: 'the issue was closed' };
  const delivered = firstLabel(item.labels, [labels.done, IN_PROD_LABEL]);
  if (delivered) return { phase: 'released', why: `a person added "${delivered}"` };
  if (hasLabel(item.labels, labels.blocked)) return { phase: 'blocked', why: `a person added "${labels.blocked}"` };
  // Back in the queue, where the label holds it until it is removed.
  const human = firstLabel(item.labels, humanLabels);
  const triaged = record.phase === 'triage';
  if (human) return { phase: triaged ? 'new' : 'queued', why: `a person added "${human}"` };
  if (triaged && hasLabel(item.labels, labels.ready))
    return { phase: 'queued', why: `a person added "${labels.ready}"` };
  // An issue that came in by a mention has no label until the pool has given it one.
  const unlabelled = record.summoned && !hasLabel(item.labels, labels.mentionHandled);
  if (!unlabelled && !hasLabel(item.labels, labels.ready, labels.new, ...flightLabels(labels))) {
    return { phase: 'released', why: 'a person removed its label' };
  }
  return isClaimedByPerson(context, item, record) ? { phase: 'released', why: 'a person claimed it' } : undefined;
}

export function firstLabel(labels: readonly string[], names: readonly string[]): string | undefined {
  return names.find((name) => hasLabel(labels, name));
}

/** The pool's claim was cut short after its record, and a person has claimed the issue since. */
function isClaimedByPerson(context: Context, item: Item, record: ItemRecord): boolean {
  const { inProgress } = context.config.labels;
  const dispatch = liveDispatch(record);
  if (!dispatch?.admits || dispatch.runId !== undefined || !hasLabel(item.labels, inProgress)) return false;
  const labelling = lastLabelling(item, inProgress);
  return labelling !== undefined && !isAmong(labelling.by, context.snapshot.identities);
}
