import { isAmong } from '../model/actor.js';
import type { Item } from '../model/issue.js';
import { hasLabel } from '../model/labels.js';
import type { Chore } from '../model/plan.js';
import type { Pull } from '../model/pull.js';
import { type ItemRecord, inPhase } from '../model/record.js';
import { SECOND } from '../model/time.js';
import { lastLabelling } from './approval.js';
import type { Context } from './context.js';
import { type Step, settled } from './step.js';

/** The pull request has merged, whoever merged it. */
export function finish(context: Context, item: Item, before: ItemRecord, pull: Pull): Step {
  // GitHub's times are whole seconds, and a merge in the second of an order's start counts against that order.
  const at = Math.min(context.now, (pull.mergedAt ?? Infinity) + SECOND);
  const merges = [...(before.merges ?? []), { pull: pull.number, at }];
  const record = { ...before, pull: pull.number, merges, review: undefined };
  if (isAskedForAgain(context, item, at))
    return settled(
      inPhase(record, 'released', context.now),
      `It has been asked for again since #${pull.number} merged.`,
    );

  const byPool = isAmong(pull.mergedBy, context.snapshot.identities);
  // A person's merge fires `push` by itself, and a dispatch on top of that would deploy twice.
  const workflows = byPool ? context.config.afterMerge : [];
  const chores = workflows.map((workflow): Chore => ({ kind: 'run-workflow', workflow, ref: pull.base }));
  const followUpsDue = context.config.followUps === 'off' ? undefined : context.now;
  const done = inPhase({ ...record, followUpsDue }, 'done', context.now);
  // The pool has told of its own merge already.
  const did = byPool ? `Marked it as done (pull request #${pull.number}).` : `Pull request #${pull.number} is merged.`;
  return { ...settled(done, did), chores };
}

/** A resting pool may first hear of a merge when the issue has been reopened and put back in the queue. */
function isAskedForAgain({ config: { labels } }: Context, item: Item, mergedAt: number): boolean {
  const entries = [labels.ready, labels.new].filter((label) => hasLabel(item.labels, label));
  return item.state === 'open' && entries.some((label) => (lastLabelling(item, label)?.at ?? 0) >= mergedAt);
}
