import { isAmong } from '../model/actor.js';
import type { Item } from '../model/issue.js';
import { hasLabel, type LabelNames } from '../model/labels.js';
import type { Write } from '../model/plan.js';
import type { Pull, Work } from '../model/pull.js';
import { type ItemRecord, isInFlight, liveDispatch, type Phase, stallsOf } from '../model/record.js';
import { lastLabelling } from './approval.js';
import { type Context, withoutReads } from './context.js';
import { objects } from './gate/review.js';
import { withdrawalOf } from './steering.js';
import { workOf } from './step.js';

export interface Writes {
  additions: Write[];
  removals: Write[];
}

const PHASE_LABELS: Record<Phase, keyof LabelNames | undefined> = {
  queued: 'ready',
  working: 'inProgress',
  gate: 'hasPr',
  blocked: 'blocked',
  done: 'done',
  released: undefined,
};

/** What makes GitHub agree with the record. It is derived afresh each tick, so a crash leaves nothing half done. */
export function writesFor(context: Context, item: Item, record: ItemRecord): Writes {
  const work = workOf(withoutReads(context), record) ?? {};
  const parts = [
    { additions: notices(item, record, work.pull), removals: [] },
    { additions: [], removals: item.duplicates.map((commentId): Write => ({ kind: 'delete-comment', commentId })) },
    ...(isUnsettled(context, item, record) ? [issueLabels(context, item, record), closing(item, record, work)] : []),
    ...(record.phase === 'gate' && work.pull ? [reviewLabels(context, record, work.pull)] : []),
  ];
  return { additions: parts.flatMap((part) => part.additions), removals: parts.flatMap((part) => part.removals) };
}

/** Once an item has left the flight and its labels have followed, they are the people's again. */
function isUnsettled(context: Context, item: Item, record: ItemRecord): boolean {
  // A person's label is all that remembers a withdrawal while the run is being cancelled.
  if (isInFlight(record)) return withdrawalOf(context, item, record) === undefined;
  if (item.stored?.value.phase !== record.phase) return true;
  return outdatedLabels(context, item, record).some((label) => predatesRecord(context, item, label));
}

function outdatedLabels(context: Context, item: Item, { phase }: ItemRecord): string[] {
  const { labels } = context.config;
  const wanted = PHASE_LABELS[phase];
  const isOwn = (label: string): boolean => isAmong(lastLabelling(item, label)?.by, context.snapshot.identities);
  const flight = [labels.inProgress, labels.hasPr];
  const outdated = phase === 'released' ? flight.filter(isOwn) : [...flight, labels.blocked];
  return item.labels.filter((label) => hasLabel(outdated, label) && !(wanted && hasLabel([labels[wanted]], label)));
}

function predatesRecord(context: Context, item: Item, label: string): boolean {
  const labelling = lastLabelling(item, label);
  const editedAt = item.stored?.editedAt ?? 0;
  if (!labelling || labelling.at < editedAt) return true;
  return labelling.at === editedAt && isAmong(labelling.by, context.snapshot.identities);
}

function issueLabels(context: Context, item: Item, record: ItemRecord): Writes {
  const { labels } = context.config;
  const state = PHASE_LABELS[record.phase];
  const stalls = record.phase === 'done' ? 0 : stallsOf(record);
  const wanted = [...(state ? [labels[state]] : []), ...(stalls > 0 ? [`${labels.attemptPrefix}${stalls}`] : [])];
  const isCounter = (label: string): boolean =>
    /\d$/.test(label) && hasLabel([labels.attemptPrefix], label.replace(/\d+$/, ''));
  const unwanted = [
    ...(record.phase === 'released' ? [] : [labels.ready]),
    ...item.labels.filter(isCounter),
    ...outdatedLabels(context, item, record),
  ];
  return relabel(item, wanted, unwanted);
}

function reviewLabels({ config }: Context, record: ItemRecord, pull: Pull): Writes {
  const { reviewPending, reviewRunning, reviewDone } = config.labels;
  const running = liveDispatch(record)?.stage === 'review';
  const approved = record.review?.commit === pull.head && !objects(record.review.answer);
  const pending = config.review ? [reviewPending] : [];
  const wanted = running ? [reviewRunning] : approved ? [reviewDone] : pending;
  return relabel(pull, wanted, [reviewPending, reviewRunning, reviewDone]);
}

function relabel({ id, labels }: Item | Pull, wanted: string[], unwanted: string[]): Writes {
  const add = wanted.filter((label) => !hasLabel(labels, label));
  const remove = labels.filter((label) => hasLabel(unwanted, label) && !hasLabel(wanted, label));
  return {
    additions: add.length > 0 ? [{ kind: 'add-labels', subjectId: id, labels: add }] : [],
    removals: remove.length > 0 ? [{ kind: 'remove-labels', subjectId: id, labels: remove }] : [],
  };
}

function closing(item: Item, record: ItemRecord, { branch, pull }: Work): Writes {
  if (record.phase !== 'done') return { additions: [], removals: [] };
  // A branch that has moved on since the merge holds someone's work.
  const spent = branch !== undefined && branch.head === pull?.head;
  return {
    additions: item.state === 'open' ? [{ kind: 'close-issue', issueId: item.id }] : [],
    removals: spent ? [{ kind: 'delete-branch', refId: branch.id }] : [],
  };
}

function notices(item: Item, { outbox }: ItemRecord, pull: Pull | undefined): Write[] {
  return outbox.flatMap((notice) => {
    const subject = (notice.on === 'pull' && pull) || item;
    return subject.notices.includes(notice.key) ? [] : { kind: 'notice', subjectId: subject.id, notice };
  });
}
