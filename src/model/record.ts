import { z } from 'zod';
import { reviewAnswerSchema } from './answers.js';
import { type Dispatch, dispatchSchema, type EndedDispatch, hasEnded } from './dispatch.js';
import type { MarkerFormat } from './marker.js';
import { noticeSchema } from './notice.js';
import { requestSchema } from './request.js';

/** Keeps the record inside GitHub's 65,536 characters, and is the ceiling above every other. */
export const MAX_DISPATCHES = 60;

/**
 * `new`, `asking` and `queued` wait for a slot: to be judged, to be refined further, and to be implemented.
 * `triage`, `working` and `gate` are in flight, the last with a pull request that is fit for the gate.
 * `released` is in a person's hands, as is an item that the pool has only been asked about.
 */
const phase = z.enum([
  'new',
  'asking',
  'queued',
  'triage',
  'working',
  'gate',
  'decomposed',
  'blocked',
  'done',
  'released',
]);
export type Phase = z.infer<typeof phase>;

const approvalSchema = z.object({
  by: z.string(),
  at: z.number(),
  hash: z.string(),
  /** The hash of the text that the pool has put, or is putting, in its place, and when it last did so. */
  next: z.string().optional(),
  rewrittenAt: z.number().optional(),
});
export type Approval = z.infer<typeof approvalSchema>;

const triageSchema = z.object({
  /** A stage to run, or how triage ends. */
  next: z.enum(['classify', 'refine', 'decompose', 'ready', 'split', 'ask', 'stuck']),
  type: z.enum(['intent', 'feature', 'bug', 'refactor']).optional(),
  /** The classifier's. */
  reason: z.string().optional(),
  rounds: z.number(),
  question: z.string().optional(),
});
export type Triage = z.infer<typeof triageSchema>;

/** The hash is what approves the text of an issue that the pool opens. */
const offspringSchema = z.object({ title: z.string(), hash: z.string() });

export const mergeSchema = z.object({ pull: z.number(), at: z.number() });
export type Merge = z.infer<typeof mergeSchema>;

const recordSchema = z.object({
  repository: z.number(),
  item: z.number(),
  title: z.string(),
  /** Grows with every write, which tells a stale copy from a fresh one. */
  revision: z.number(),
  phase,
  /** When it entered this phase. */
  since: z.number(),
  /** What a person has to know or do. In flight, it means that the item is parked and holds no slot. */
  needs: z.string().optional(),
  approval: approvalSchema,
  base: z.string(),
  locks: z.array(z.string()),
  /** Runs that ended with nothing pushed since the text last changed. The breaker counts these. */
  failures: z.number(),
  dispatches: z.array(dispatchSchema),
  /** Where in `dispatches` the work that a person last asked for begins. The loops count from here. */
  roundStart: z.number(),
  /** A session that the engine has refused to continue. */
  lostSession: z.string().optional(),
  branch: z.string().optional(),
  /** The commit at which the pool's last run left the branch. Any other head is someone else's work. */
  head: z.string().optional(),
  pull: z.number().optional(),
  /** Over its whole life, so that reopening it takes no merge off the order's count. */
  merges: z.array(mergeSchema).optional(),
  /** The pool's own changes to the pull request, for which GitHub may start no CI. */
  repairs: z.number().optional(),
  review: z.object({ commit: z.string(), answer: reviewAnswerSchema, objections: z.number() }).optional(),
  /** A commit that was red while the base was, and so is not known to be at fault. */
  inheritedRed: z.string().optional(),
  /** Attempts to merge or enqueue one commit that did not end in a merge. */
  mergeTries: z.object({ commit: z.string(), count: z.number(), at: z.number() }).optional(),
  /** GitHub's words when it last refused a merge or a repair. */
  refusal: z.string().optional(),
  triage: triageSchema.optional(),
  /** It came in by a mention or an assignment, and not by a label. */
  summoned: z.boolean().optional(),
  /** The issues that the pool has opened for it, the next one, and when it began to open that. */
  opened: z.array(offspringSchema.extend({ number: z.number() })).optional(),
  opening: offspringSchema.optional(),
  openingAt: z.number().optional(),
  /** Since when its follow-ups have been waiting to be collected. */
  followUpsDue: z.number().optional(),
  /** Follow-ups that are not issues yet. */
  debts: z.array(z.object({ title: z.string(), body: z.string() })).optional(),
  lessons: z.array(z.string()).optional(),
  /** The ids of all the calls that it has taken in, and those that are not served yet. */
  heard: z.array(z.string()).optional(),
  requests: z.array(requestSchema).optional(),
  /** Comments that are decided on and not yet known to be posted. */
  outbox: z.array(noticeSchema),
  /** The keys of this round's notices. */
  said: z.array(z.string()),
});
export type ItemRecord = z.infer<typeof recordSchema>;

export const RECORD: MarkerFormat<ItemRecord> = { kind: 'record', schema: recordSchema };

export function isInFlight(record: ItemRecord): boolean {
  return record.phase === 'triage' || isBeingBuilt(record);
}

export function isBeingBuilt(record: ItemRecord): boolean {
  return record.phase === 'working' || record.phase === 'gate';
}

/** The pool itself has put it where it waits, with its approval and its counters. */
export function isWaitingInQueue(record: ItemRecord | undefined): boolean {
  return record?.phase === 'queued' || record?.phase === 'new' || record?.phase === 'asking';
}

/** Back to the queue that it came from. */
export function requeued(record: ItemRecord, now: number): ItemRecord {
  return inPhase(record, record.phase === 'triage' ? 'new' : 'queued', now);
}

/** A parent is done too, once its children are, but has merged nothing itself. */
export function isMerged(record: ItemRecord): boolean {
  return record.phase === 'done' && record.pull !== undefined;
}

/** An item has at most one dispatch without an end, and it is the last. */
export function liveDispatch(record: ItemRecord): Dispatch | undefined {
  const last = record.dispatches.at(-1);
  return last && !hasEnded(last) ? last : undefined;
}

/** This round's dispatches that have ended, oldest first, without the asides. */
export function roundOf(record: ItemRecord): EndedDispatch[] {
  return record.dispatches
    .slice(record.roundStart)
    .filter(hasEnded)
    .filter(({ aside }) => !aside);
}

export function stallsOf(record: ItemRecord): number {
  return roundOf(record).filter(({ end }) => end.outcome === 'stalled').length;
}

export function withLastDispatch(record: ItemRecord, dispatch: Dispatch): ItemRecord {
  return { ...record, dispatches: [...record.dispatches.slice(0, -1), dispatch] };
}

export function inPhase(record: ItemRecord, next: Phase, now: number): ItemRecord {
  return record.phase === next ? record : { ...record, phase: next, since: now, needs: undefined };
}

export function newerRecord(one: ItemRecord | undefined, other: ItemRecord): ItemRecord {
  return one && one.revision > other.revision ? one : other;
}
