import { isAmong } from '../model/actor.js';
import type { Chore } from '../model/plan.js';
import type { Pull } from '../model/pull.js';
import { type ItemRecord, inPhase } from '../model/record.js';
import { SECOND } from '../model/time.js';
import type { Context } from './context.js';
import { type Step, settled } from './step.js';

/** The pull request has merged, whoever merged it. */
export function finish(context: Context, record: ItemRecord, pull: Pull): Step {
  const byPool = isAmong(pull.mergedBy, context.snapshot.identities);
  // A person's merge fires `push` by itself, and a dispatch on top of that would deploy twice.
  const workflows = byPool ? context.config.afterMerge : [];
  const chores = workflows.map((workflow): Chore => ({ kind: 'run-workflow', workflow, ref: pull.base }));
  const followUpsDue = context.config.followUps === 'off' ? undefined : context.now;
  // GitHub's times are whole seconds, and a merge in the second of an order's start counts against that order.
  const at = Math.min(context.now, (pull.mergedAt ?? Infinity) + SECOND);
  const merges = [...(record.merges ?? []), { pull: pull.number, at }];
  const done = inPhase({ ...record, pull: pull.number, merges, review: undefined, followUpsDue }, 'done', context.now);
  // The pool has told of its own merge already.
  const did = byPool ? `Marked it as done (pull request #${pull.number}).` : `Pull request #${pull.number} is merged.`;
  return { ...settled(done, did), chores };
}
