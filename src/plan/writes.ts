import type { Item } from '../model/issue.js';
import { hasLabel } from '../model/labels.js';
import type { Write } from '../model/plan.js';
import type { Pull, Work } from '../model/pull.js';
import { type ItemRecord, liveDispatch } from '../model/record.js';
import { type Context, withoutReads } from './context.js';
import { objects } from './gate/review.js';
import { isUnsettled, labelsFor } from './labelling.js';
import { workOf } from './step.js';

export interface Writes {
  additions: Write[];
  removals: Write[];
}

/** What makes GitHub agree with the record. It is derived afresh each tick, so a crash leaves nothing half done. */
export function writesFor(context: Context, item: Item, record: ItemRecord): Writes {
  const work = workOf(withoutReads(context), record) ?? {};
  const parts = [
    { additions: notices(item, record, work.pull), removals: [] },
    { additions: [], removals: item.duplicates.map((commentId): Write => ({ kind: 'delete-comment', commentId })) },
    ...(isUnsettled(context, item, record)
      ? [relabel(item, labelsFor(context, item, record)), closing(item, record, work)]
      : []),
    ...(record.phase === 'gate' && work.pull ? [reviewLabels(context, record, work.pull)] : []),
  ];
  return { additions: parts.flatMap((part) => part.additions), removals: parts.flatMap((part) => part.removals) };
}

function reviewLabels({ config }: Context, record: ItemRecord, pull: Pull): Writes {
  const { reviewPending, reviewRunning, reviewDone } = config.labels;
  const running = liveDispatch(record)?.stage === 'review';
  const approved = record.review?.commit === pull.head && !objects(record.review.answer);
  const pending = config.review ? [reviewPending] : [];
  const wanted = running ? [reviewRunning] : approved ? [reviewDone] : pending;
  return relabel(pull, { wanted, unwanted: [reviewPending, reviewRunning, reviewDone] });
}

function relabel({ id, labels }: Item | Pull, { wanted, unwanted }: Record<'wanted' | 'unwanted', string[]>): Writes {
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
