import type { OpenIssue, PullAction } from '../model/plan.js';
import { liveDispatch } from '../model/record.js';
import { MINUTE } from '../model/time.js';
import { stillApproved } from './approval.js';
import type { Capacity } from './capacity.js';
import { type Context, isRechecked } from './context.js';
import { wantsToLand } from './gate/merge.js';
import { abandonStart, grantDispatch, grantRestart, refuse } from './grant-start.js';
import { block, thenRequeue } from './handover.js';
import { withMergeTry } from './outcome.js';
import { type ItemStep, priorityOfItem, type Step, unknown, waits } from './step.js';

/** Follow-ups use an agent that the queue leaves free, but are not put off for longer than this. */
const FOLLOW_UPS_WAIT_MS = 30 * MINUTE;

/** Grants the wishes of these steps, by priority and asides last, as far as the pool's bounds allow. */
export function grantWishes(
  context: Context,
  capacity: Capacity,
  isDue: (step: ItemStep) => boolean = () => true,
): void {
  const wishing = capacity
    .inOrder()
    .filter((step) => step.wish && isDue(step))
    .map((step) => ({ step, aside: Number(isAside(step)), rank: priorityOfItem(context, step.item) }));
  for (const { step } of wishing.sort((one, other) => one.aside - other.aside || one.rank - other.rank)) {
    const granted = grant(context, capacity, step);
    const did = [...(step.did ?? []), ...(granted.did ?? [])];
    capacity.take({ ...granted, item: step.item, chores: step.chores, writes: step.writes, did });
  }
}

export function goesBeforeQueue({ now }: Context, { wish, record }: Step): boolean {
  const followsUp = wish?.kind === 'dispatch' && wish.stage === 'follow-ups';
  return !followsUp || now - (record.followUpsDue ?? 0) >= FOLLOW_UPS_WAIT_MS;
}

function isAside({ wish, record }: Step): boolean {
  return Boolean(wish?.kind === 'dispatch' ? wish.aside : liveDispatch(record)?.aside);
}

function grant(context: Context, capacity: Capacity, step: ItemStep): Step {
  const { wish, record } = step;
  if (context.snapshot.orders.paused || !wish) {
    return wish?.kind === 'restart'
      ? abandonStart(context, record)
      : waits(record, 'Waits for the pool to be resumed.');
  }
  if (wantsToLand(step) && context.snapshot.shard.index !== 1)
    return { record, awaits: 'ci', why: 'Waits for shard 1 to merge it.' };
  if (wish.kind === 'act') return grantAction(context, capacity, step, wish.action);

  // A writer's request is the approval of its answer, and of any work on a person's own pull request.
  const stage = wish.kind === 'dispatch' ? wish.stage : liveDispatch(record)?.stage;
  const requested = stage === 'mention' || step.item.pull !== undefined;
  const verdict = requested ? { approval: record.approval } : stillApproved(context, step.item, record.approval);
  if (!verdict) return unknown(record, 'who edited it');
  if ('refusal' in verdict) {
    if (wish.kind === 'restart') return abandonStart(context, record);
    return refuse(context, record, wish, block, {
      key: 'edited',
      what: verdict.refusal,
      next: `Check its text, ${thenRequeue(context, record)}.`,
    });
  }
  const approved = { ...step, record: { ...record, approval: verdict.approval } };
  return wish.kind === 'restart'
    ? grantRestart(context, capacity, approved)
    : grantDispatch(context, capacity, approved, wish);
}

function grantAction(
  context: Context,
  capacity: Capacity,
  { record, why }: Step,
  action: PullAction | OpenIssue,
): Step {
  if (!isRechecked(context, record.item)) return unknown(record, 'the order');
  const granted = { awaits: 'ci' as const, why, did: [why], action };
  if (action.kind === 'enqueue') return { ...granted, record: withMergeTry(record, action.commit, context.now) };
  if (action.kind !== 'merge' && action.kind !== 'open-issue')
    return { ...granted, record: { ...record, repairs: (record.repairs ?? 0) + 1 } };
  // Each changes what the next is judged against: the base, or the issues that exist.
  if (capacity.count((other) => other.action?.kind === action.kind) > 0) return waits(record, 'Waits for its turn.');
  return { ...granted, record: action.kind === 'merge' ? record : { ...record, openingAt: context.now } };
}
