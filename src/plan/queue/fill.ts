import { liveDispatch } from '../../model/record.js';
import type { Troubles } from '../../model/trouble.js';
import { type Closure, closedByOrder, closedByRecords } from '../bounds.js';
import { reservedFor, shareShortfall } from '../budget.js';
import type { Capacity } from '../capacity.js';
import type { Context } from '../context.js';
import { startOf } from '../dispatch.js';
import { ownerOf } from '../shards.js';
import { agentAtWork } from '../step.js';
import { wasExcused } from '../streak.js';
import { Backlog } from './backlog.js';
import type { Candidate } from './judge.js';
import { Locks } from './locks.js';
import { type Queue, walkQueue } from './queue.js';

/** A look at the queue for its own sake, whether or not a slot is free. */
export interface Survey {
  /** Issues to explain, wherever they stand. */
  issues: readonly number[];
}

export interface Filling {
  /** Absent when the backlog was not read. */
  queue?: Queue;
  closure?: Closure;
}

/** Read beside the ones that are needed, so that a claim that is lost costs no further round trip. */
const SPARE_CANDIDATES = 8;
const SURVEY_DEPTH = 25;
/** At four writes each, as many as fit in GitHub's 80 a minute. The next pass of the same tick admits more. */
const MAX_ADMISSIONS = 18;

/** `true` if it was admitted. `undefined` leaves this one for now, and offers the place to the next. */
type Offer = (candidate: Candidate) => true | Closure | undefined;

/** Admits the issues at the head of the queue into the free slots. */
export function fill(context: Context, capacity: Capacity, troubles: Troubles, survey?: Survey): Filling {
  const offer: Offer = (candidate) =>
    closureFor(context, capacity, troubles, candidate) ?? admit(context, capacity, candidate);
  return offerSlots(context, capacity, troubles, offer, survey);
}

/** The queue with nothing taken off it, and what would keep its head from starting. */
export function lookAtQueue(context: Context, capacity: Capacity, troubles: Troubles, survey?: Survey): Filling {
  let head: Candidate | undefined;
  const offer: Offer = (candidate) => {
    head ??= candidate;
    return head === candidate ? closureFor(context, capacity, troubles, head) : undefined;
  };
  return offerSlots(context, capacity, troubles, offer, survey);
}

function offerSlots(context: Context, capacity: Capacity, troubles: Troubles, offer: Offer, survey?: Survey): Filling {
  const closed = closedByOrder(context);
  const leaving = [...capacity.steps.values()].filter(({ item, record }) => item.stored?.value.phase !== record.phase);
  // One that has just been put back is judged once its labels say so, and its slot is kept until then.
  const requeued = leaving.filter(({ record }) => record.phase === 'queued').length;
  let room = closed ? 0 : Math.min(capacity.freeSlots() - requeued, MAX_ADMISSIONS);
  let closure = closed;
  const index = room > 0 || survey ? context.need('backlog', 'open') : undefined;
  if (!index) return { closure };

  const backlog = new Backlog(context, capacity, index);
  const excused = troubles.failing ? capacity.ledger() : undefined;
  const queue = walkQueue(context, capacity, {
    backlog,
    locks: new Locks(context, capacity, backlog),
    depth: Math.max(room + SPARE_CANDIDATES, survey ? SURVEY_DEPTH : 0),
    also: survey?.issues ?? [],
    remembers: leaving.length === 0 && capacity.count(({ awaits }) => awaits === 'agent' || awaits === 'ci') > 0,
    // A probe goes to an issue that has not failed yet, so that three bad issues cannot pass for a bad engine.
    deferred: ({ number }) => wasExcused(excused?.get(number)),
    barred({ record }) {
      const ledger = context.shards > 1 ? capacity.ledger() : undefined;
      const short =
        ledger && shareShortfall(context, ledger, reservedFor(context, record), ownerOf(context, record), false);
      return short?.bound === 'order' ? short.message : undefined;
    },
    offer(candidate) {
      if (room <= 0 || closure) return false;
      const outcome = offer(candidate);
      if (outcome === true) room--;
      else closure = outcome;
      return outcome === true;
    },
  });
  // Asked for now, so that they are read side by side with the candidates.
  if (room > 0 && queue.unknown) prefetch(context, capacity);
  return { queue, closure };
}

function prefetch(context: Context, capacity: Capacity): void {
  context.need('recheck', null);
  context.need('base', context.base);
  if (context.config.followUps !== 'off') context.need('lessons', null);
  capacity.ledger();
  capacity.engineAllows(context.config.stages.implement.engine);
}

function closureFor(
  context: Context,
  capacity: Capacity,
  troubles: Troubles,
  { record }: Candidate,
): Closure | undefined {
  const dispatch = liveDispatch(record);
  const [ledger, rechecked, base] = [
    capacity.ledger(),
    context.need('recheck', null),
    context.need('base', record.base),
  ];
  const allowed = dispatch ? capacity.engineAllows(dispatch.engine) : true;
  if (base === null)
    return {
      reason: `The branch ${record.base} does not exist. Create it, or change "base" in the config.`,
      fault: true,
    };
  const closure = ledger && closedByRecords(context, capacity, ledger, troubles, reservedFor(context, record));
  if (closure) return closure;
  if (typeof allowed === 'string') return { reason: allowed };
  if (!ledger || !rechecked || !base || !allowed)
    return { reason: 'The order, the spend or the engine could not be read.', retryAt: context.now };
  return undefined;
}

function admit(context: Context, capacity: Capacity, { item, record, priority }: Candidate): true | undefined {
  const dispatch = liveDispatch(record);
  const action = startOf(context, item, record);
  if ((dispatch && !action) || context.snapshot.spoiled.has(item.number)) return undefined;
  if (dispatch) {
    const purpose = dispatch.stage === 'implement' ? '' : ` to ${dispatch.stage} it`;
    const did = [`Started${purpose} (P${priority}) on ${dispatch.engine}.`];
    capacity.take({ ...agentAtWork(record, dispatch.stage), item, action, did });
  } else {
    const why = `Took pull request #${record.pull} back to the gate.`;
    capacity.take({ item, record, awaits: 'ci', why, did: [why] });
  }
  return true;
}
