import type { Line, QueueView } from '../../model/dashboard.js';
import type { Entry } from '../../model/issue.js';
import { sameJson } from '../../model/json.js';
import { priorityOf } from '../../model/priority.js';
import { isInFlight, liveDispatch } from '../../model/record.js';
import type { Hold } from '../../model/snapshot.js';
import { MINUTE } from '../../model/time.js';
import type { Capacity } from '../capacity.js';
import { type Context, withoutReads } from '../context.js';
import { ownerOf } from '../shards.js';
import { firstLabel } from '../steering.js';
import type { Backlog } from './backlog.js';
import { heldByEntry } from './eligibility.js';
import { type Candidate, judge } from './judge.js';
import { type Locks, locksOf } from './locks.js';

export interface Queue {
  view: QueueView;
  holds: Map<number, Hold>;
  /** Some issue could not be judged, so the queue is not known to be empty. */
  unknown: boolean;
  /** Some issue waits for nothing but a lock. */
  awaitsLock: boolean;
  /** Why a shard can admit nothing more under this order, if one that has work left cannot. */
  barred?: string;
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
  /** Why an issue that is fit to start cannot, for as long as this order lasts. */
  barred(candidate: Candidate): string | undefined;
  /** Admits it if the pool can, and says whether it did. */
  offer(candidate: Candidate): boolean;
}

const HOLD_KEEPS_MS = 5 * MINUTE;

/** Goes through every waiting issue in turn. Only the head of the queue is read whole; the rest is judged by the index. */
export function walkQueue(context: Context, capacity: Capacity, walk: QueueWalk): Queue {
  const { backlog, locks } = walk;
  const { index } = context.snapshot.shard;
  const quiet = withoutReads(context);
  const waiting = backlog.inTurn().filter(({ number }) => !isTaken(capacity, number));
  const next: Line[] = [];
  const waits: Line[] = [];
  const queue = { holds: new Map<number, Hold>(), unknown: false, awaitsLock: false };
  // Shard 1 ends the order, so it has to know whether the other shards have anything left.
  const depth = { own: walk.depth, others: walk.depth };
  // What bars the head of a shard's queue bars the rest, which is then not read.
  const bars = new Map<number, string>();

  for (const entry of [...waiting.filter((one) => !walk.deferred(one)), ...waiting.filter(walk.deferred)]) {
    const owner = ownerOf(context, { item: entry.number, locks: locksOf(context, entry) });
    const whose = owner === index ? 'own' : 'others';
    if (whose === 'others' && index !== 1) continue;
    const line = (reason: string): Line => ({ number: entry.number, title: entry.title, reason });
    const plain = heldByEntry(context, backlog, entry);
    const remembered = plain === null && walk.remembers ? rememberedHold(context, entry) : undefined;
    if (remembered) queue.holds.set(entry.number, remembered);
    const known = plain ?? remembered?.reason ?? bars.get(owner);
    const reads = depth[whose] > 0 || walk.also.includes(entry.number);
    const judgement = known === undefined ? judge(reads ? context : quiet, backlog, locks, entry) : { hold: known };
    const bar = judgement && 'candidate' in judgement ? walk.barred(judgement.candidate) : undefined;

    if (bar !== undefined) {
      bars.set(owner, bar);
      waits.push(line(bar));
    } else if (judgement && 'hold' in judgement) {
      if (judgement.hold !== '') waits.push(line(judgement.hold));
      queue.awaitsLock ||= judgement.lock === true;
      if (known !== undefined || judgement.lock) continue;
      queue.holds.set(entry.number, { reason: judgement.hold, at: context.now, updatedAt: entry.updatedAt });
      // Each one that was read for nothing widens the next read, so a long run of them takes few round trips.
      if (depth[whose] > 0) depth[whose]++;
    } else if (!judgement && reads && context.snapshot.facts.failed('detail', entry.number)) {
      waits.push(line('It could not be read.'));
      queue.unknown = true;
    } else {
      queue.unknown ||= !judgement;
      depth[whose]--;
      if (judgement && whose === 'own' && walk.offer(judgement.candidate))
        locks.take(entry.number, judgement.candidate.record.locks);
      else next.push(line(`P${priorityOf(entry.labels, context.config.labels, entry.metadata.priority)}`));
    }
  }
  return {
    ...queue,
    barred: [...bars.values()][0],
    view: { queued: next.length, next, held: waits.length, waits, blocked: awaitingPeople(context, backlog) },
  };
}

function awaitingPeople({ config: { labels } }: Context, backlog: Backlog): Line[] {
  const names = [labels.blocked, labels.needsAnswer];
  return backlog
    .labelled(...names)
    .map(({ number, title, labels: own }) => ({
      number,
      title,
      reason: `It has the label "${firstLabel(own, names)}".`,
    }))
    .sort((a, b) => a.number - b.number);
}

/** In flight, or changed by this very plan. A claim is made on the stored record, and would undo that change. */
function isTaken(capacity: Capacity, number: number): boolean {
  const step = capacity.steps.get(number);
  if (!step) return false;
  return (
    isInFlight(step.record) ||
    liveDispatch(step.record) !== undefined ||
    !sameJson(step.record, step.item.stored?.value)
  );
}

function rememberedHold({ snapshot, now }: Context, entry: Entry): Hold | undefined {
  const hold = snapshot.holds.get(entry.number);
  const fresh = hold?.updatedAt === entry.updatedAt && now - hold.at < HOLD_KEEPS_MS;
  return fresh && !snapshot.facts.tried('detail', entry.number) ? hold : undefined;
}
