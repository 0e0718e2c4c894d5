import type { Line, QueueView } from '../../model/dashboard.js';
import type { Entry, Item } from '../../model/issue.js';
import { priorityOf } from '../../model/priority.js';
import { type ItemRecord, isInFlight, liveDispatch } from '../../model/record.js';
import type { Hold } from '../../model/snapshot.js';
import { MINUTE } from '../../model/time.js';
import { approvalOf } from '../approval.js';
import { issueShortfall } from '../budget.js';
import type { Capacity } from '../capacity.js';
import { type Context, withoutReads } from '../context.js';
import { admitted } from './admission.js';
import type { Backlog } from './backlog.js';
import { firstHold, heldByDependencies } from './dependencies.js';
import { heldByDetail, heldByEntry } from './eligibility.js';
import type { Locks } from './locks.js';

/** An issue that needs nothing but its turn, and its record as it would be claimed. */
export interface Candidate {
  item: Item;
  record: ItemRecord;
  priority: number;
}

export interface Queue {
  view: QueueView;
  holds: Map<number, Hold>;
  /** Some issue could not be judged, so the queue is not known to be empty. */
  unknown: boolean;
  /** Some issue waits for nothing but a lock. */
  awaitsLock: boolean;
}

export interface QueueWalk {
  backlog: Backlog;
  locks: Locks;
  /** How many issues to read whole, beyond those that turn out to be held. */
  depth: number;
  /** Issues to read whole wherever they stand. */
  also: readonly number[];
  /** Whether what held an issue a moment ago may be assumed to hold it still. */
  remembers: boolean;
  /** Issues that go last, whatever their priority. */
  deferred(entry: Entry): boolean;
  /** Admits it if the pool can, and says whether it did. */
  offer(candidate: Candidate): boolean;
}

type Judgement = { candidate: Candidate } | { hold: string; lock?: true } | undefined;

const HOLD_KEEPS_MS = 5 * MINUTE;

/** Goes through every ready issue in turn. Only the head of the queue is read whole; the rest is judged by the index. */
export function walkQueue(context: Context, capacity: Capacity, walk: QueueWalk): Queue {
  const { backlog, locks } = walk;
  const { labels } = context.config;
  const quiet = withoutReads(context);
  const ready = backlog.inTurn(backlog.labelled(labels.ready).filter(({ number }) => !isTaken(capacity, number)));
  const next: Line[] = [];
  const waits: Line[] = [];
  const queue = { holds: new Map<number, Hold>(), unknown: false, awaitsLock: false };
  let depth = walk.depth;

  for (const entry of [...ready.filter((one) => !walk.deferred(one)), ...ready.filter(walk.deferred)]) {
    const line = (reason: string): Line => ({ number: entry.number, title: entry.title, reason });
    const plain = heldByEntry(context, backlog, entry);
    const remembered = plain === null && walk.remembers ? rememberedHold(context, entry) : undefined;
    if (remembered) queue.holds.set(entry.number, remembered);
    const known = plain ?? remembered?.reason;
    const reads = depth > 0 || walk.also.includes(entry.number);
    const judgement = known === undefined ? judge(reads ? context : quiet, backlog, locks, entry) : { hold: known };

    if (judgement && 'hold' in judgement) {
      waits.push(line(judgement.hold));
      queue.awaitsLock ||= judgement.lock === true;
      if (known !== undefined || judgement.lock) continue;
      queue.holds.set(entry.number, { reason: judgement.hold, at: context.now, updatedAt: entry.updatedAt });
      // Each one that was read for nothing widens the next read, so a long run of them takes few round trips.
      if (depth > 0) depth++;
    } else if (!judgement && reads && context.snapshot.facts.failed('detail', entry.number)) {
      waits.push(line('It could not be read.'));
      queue.unknown = true;
    } else {
      queue.unknown ||= !judgement;
      depth--;
      if (judgement && walk.offer(judgement.candidate)) locks.take(entry.number, judgement.candidate.record.locks);
      else next.push(line(`P${priorityOf(entry.labels, labels, entry.metadata.priority)}`));
    }
  }
  const blocked = backlog
    .labelled(labels.blocked)
    .map(({ number, title }) => ({ number, title, reason: `It has the label "${labels.blocked}".` }));
  return {
    ...queue,
    view: {
      queued: next.length,
      next,
      held: waits.length,
      waits,
      blocked: blocked.sort((a, b) => a.number - b.number),
    },
  };
}

/** In flight, or on its way out of it in this very plan. */
function isTaken(capacity: Capacity, number: number): boolean {
  const step = capacity.steps.get(number);
  if (!step) return false;
  return (
    isInFlight(step.record) ||
    liveDispatch(step.record) !== undefined ||
    step.record.phase !== step.item.stored?.value.phase
  );
}

function rememberedHold({ snapshot, now }: Context, entry: Entry): Hold | undefined {
  const hold = snapshot.holds.get(entry.number);
  const fresh = hold?.updatedAt === entry.updatedAt && now - hold.at < HOLD_KEEPS_MS;
  return fresh && !snapshot.facts.tried('detail', entry.number) ? hold : undefined;
}

function judge(context: Context, backlog: Backlog, locks: Locks, entry: Entry): Judgement {
  const { labels } = context.config;
  const lock = locks.holdOn(context, entry);
  const dependencies = heldByDependencies(context, backlog, entry.number, entry.metadata);
  if (typeof dependencies === 'string') return { hold: dependencies };
  // Not worth reading while the lock is taken: a thousand issues can wait for one.
  if (typeof lock === 'string') return { hold: lock, lock: true };
  const detail = context.need('detail', entry.number);
  const item = context.snapshot.facts.value('item', entry.number);
  if (!detail || !item) return undefined;

  const verdict = approvalOf(context, item, labels.ready);
  const refusal = verdict && ('refusal' in verdict ? verdict.refusal : null);
  const hold = firstHold([heldByDetail(context, backlog, item, detail), refusal, dependencies, lock]);
  if (typeof hold === 'string') return { hold };
  const record =
    hold === null && verdict && 'approval' in verdict ? admitted(context, item, entry, verdict.approval) : undefined;
  if (!record) return undefined;
  const short = issueShortfall(context, record);
  if (short) return { hold: `${short.message} Raise "budget.per-issue-usd".` };
  return { candidate: { item, record, priority: priorityOf(entry.labels, labels, entry.metadata.priority) } };
}
