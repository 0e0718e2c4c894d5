import { isAmong } from '../model/actor.js';
import { digestOf, type Item } from '../model/issue.js';
import { flightLabels, hasLabel, isCounterLabel, type LabelNames } from '../model/labels.js';
import { type ItemRecord, isInFlight, type Phase, stallsOf } from '../model/record.js';
import { SECOND } from '../model/time.js';
import { lastLabelling } from './approval.js';
import type { Context } from './context.js';
import { ownerOf } from './shards.js';
import { withdrawalOf } from './steering.js';

/** An issue that waits for an answer keeps its entry label, so that removing the other puts it back in the queue. */
const PHASE_LABELS: Record<Exclude<Phase, 'triage'>, (keyof LabelNames)[]> = {
  new: ['new'],
  asking: ['new', 'needsAnswer'],
  queued: ['ready'],
  working: ['inProgress'],
  gate: ['hasPr'],
  decomposed: ['decomposed'],
  blocked: ['blocked'],
  done: ['done'],
  released: [],
};

/** Once an item has left the flight and its labels have followed, they are the people's again. */
export function isUnsettled(context: Context, item: Item, record: ItemRecord): boolean {
  // A person's label is all that remembers a withdrawal while the run is being cancelled.
  if (isInFlight(record)) return withdrawalOf(context, item, record) === undefined;
  if (item.stored?.value.phase !== record.phase) return true;
  return outdatedLabels(context, item, record).some((label) => predatesRecord(context, item, label));
}

/** The labels that the record calls for, and those of the pool's that have no place beside them. */
export function labelsFor(context: Context, item: Item, record: ItemRecord): { wanted: string[]; unwanted: string[] } {
  const { labels } = context.config;
  return {
    wanted: [
      ...stateLabels(labels, record),
      ...counterLabels(context, record),
      ...(record.summoned ? [labels.mentionHandled] : []),
    ],
    unwanted: [
      ...(record.phase === 'released' ? [] : [labels.ready, labels.new]),
      ...item.labels.filter((label) => isCounterLabel(labels, label) && record.approval.hash !== ''),
      ...outdatedLabels(context, item, record),
    ],
  };
}

function stateLabels(labels: LabelNames, { phase, triage }: ItemRecord): string[] {
  if (phase !== 'triage') return PHASE_LABELS[phase].map((name) => labels[name]);
  if (triage?.next === 'refine') return [triage.type === 'intent' ? labels.refining : labels.designing];
  return [triage?.next === 'decompose' ? labels.inProgress : labels.classifying];
}

function counterLabels(context: Context, record: ItemRecord): string[] {
  if (record.phase === 'done' || record.phase === 'released') return [];
  const { labels } = context.config;
  const counts = [
    [labels.attemptPrefix, stallsOf(record)],
    [labels.refinePrefix, record.triage?.rounds ?? 0],
  ] as const;
  const batch = digestOf(context.snapshot.orders.order?.id ?? '').slice(0, 8);
  const holder = [`${labels.byPrefix}${ownerOf(context, record)}`, `${labels.batchPrefix}${batch}`];
  return [
    ...counts.flatMap(([prefix, count]) => (count > 0 ? `${prefix}${count}` : [])),
    ...(context.shards > 1 && isInFlight(record) ? holder : []),
  ];
}

function outdatedLabels(context: Context, item: Item, record: ItemRecord): string[] {
  const { labels } = context.config;
  const isOwn = (label: string): boolean => isAmong(lastLabelling(item, label)?.by, context.snapshot.identities);
  const passing = [...flightLabels(labels), labels.needsAnswer, labels.decomposed];
  // A parent that a person has blocked is only waiting, and keeps their label.
  const blocked = record.phase === 'decomposed' ? [] : [labels.blocked];
  const outdated = record.phase === 'released' ? passing.filter(isOwn) : [...passing, ...blocked];
  const wanted = stateLabels(labels, record);
  return item.labels.filter((label) => hasLabel(outdated, label) && !hasLabel(wanted, label));
}

/** A person's label counts from the record's change of phase, since a mere mention edits the record too. */
function predatesRecord(context: Context, item: Item, label: string): boolean {
  const labelling = lastLabelling(item, label);
  if (!labelling) return true;
  const since = item.stored?.value.since ?? 0;
  // GitHub's times are whole seconds, and in the same second a person wins.
  if (!isAmong(labelling.by, context.snapshot.identities)) return labelling.at + SECOND <= since;
  return labelling.at <= (labelling.by?.bot ? (item.stored?.editedAt ?? 0) : since);
}
