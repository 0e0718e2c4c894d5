import { v5 as uuidV5 } from 'uuid';
import { z } from 'zod';
import type { RunRef } from './engine.js';
import { ENGINES, STAGES, type Stage } from './stage.js';
import { MINUTE } from './time.js';

/** Why a dispatch was made. Each loop's counter is the number of dispatches with its cause. */
export const CAUSES = ['first', 'resume', 'reask', 'no-pull', 'no-ci', 'red', 'changes', 'conflict', 'behind'] as const;
export type Cause = (typeof CAUSES)[number];

/** Why the pool itself ends a run. */
const cancelReason = z.enum(['stalled', 'capped', 'withdrawn', 'engine-fault']);
export type CancelReason = z.infer<typeof cancelReason>;

const outcome = z.enum([
  ...cancelReason.options,
  'finished',
  'failed',
  'gave-up',
  'unanswered',
  'deleted',
  'taken-over',
]);
export type Outcome = z.infer<typeof outcome>;

const count = z.number().nonnegative();

const endSchema = z.object({
  at: z.number(),
  outcome,
  usd: count,
  /** Where the figure comes from: the engine, its tokens at list price, or the cap for want of either. */
  basis: z.enum(['reported', 'tokens', 'cap']),
  tokens: z.object({ input: count, output: count, cacheRead: count, cacheWrite: count }).optional(),
  /** The branch's head afterwards, if the run moved it. */
  pushed: z.string().optional(),
  /** The agent's reason for giving up, or what was wrong with its answer. */
  note: z.string().optional(),
  /** The engine was failing every issue at the time, so this failure is not held against this one. */
  excused: z.boolean().optional(),
});
export type End = z.infer<typeof endSchema>;

export const dispatchSchema = z.object({
  key: z.uuid(),
  session: z.uuid(),
  stage: z.enum(STAGES),
  cause: z.enum(CAUSES),
  /** It took the issue off the queue, so undoing it puts the issue back. */
  admits: z.boolean().optional(),
  /** It answers a mention or collects follow-ups, and is no step of the issue's own way to a merge. */
  aside: z.boolean().optional(),
  engine: z.enum(ENGINES),
  model: z.string(),
  effort: z.string().optional(),
  capUsd: z.number().positive(),
  at: z.number(),
  /** The branch's head when it was dispatched. */
  commit: z.string().optional(),
  /** The ids of the people's requests that it answers. */
  serves: z.array(z.string()).optional(),
  afterRunId: z.string().optional(),
  runId: z.string().optional(),
  url: z.string().optional(),
  /** The last time at which the run was seen to have moved, and how far it had come. */
  progress: z.object({ at: z.number(), used: count, commit: z.string().optional() }).optional(),
  /** Stored before the cancel is sent, so that the reason survives a crash. */
  cancelling: cancelReason.optional(),
  end: endSchema.optional(),
});
export type Dispatch = z.infer<typeof dispatchSchema>;
export type EndedDispatch = Dispatch & { end: End };

/** A start whose reply was lost may still be under way. Only after this long does "not there" mean "never". */
export const START_SETTLES_MS = 5 * MINUTE;

/** In timeouts. Healthy agents often push only at the end, so one whose usage is not shown is given longer. */
export const PATIENCE_WITHOUT_USAGE = 2;

const KEY_NAMESPACE = '5b0c3f0e-6d0a-4c55-9a43-7f1f3a8f2c61';

/**
 * By the repository's id, which survives a rename and is never reused. Not by the stage, so that two ticks which
 * disagree about an item's next run still cannot start two.
 */
export function dispatchKey(repositoryId: number, item: number, sequence: number): string {
  return uuidV5(`${repositoryId}/${item}/${sequence}`, KEY_NAMESPACE);
}

export function hasEnded(dispatch: Dispatch): dispatch is EndedDispatch {
  return dispatch.end !== undefined;
}

export function isEstimated(end: End): boolean {
  return end.basis !== 'reported';
}

/** The engine or a person cut it short, so it counts against no ceiling. */
export function isExcusable({ end }: EndedDispatch): boolean {
  return end.outcome === 'engine-fault' || end.outcome === 'withdrawn';
}

export function runRefOf({ key, session, afterRunId, runId }: RunRef): RunRef {
  return { key, session, afterRunId, runId };
}

export function agentName(item: number, stage: Stage, sequence: number): string {
  return `pool-i${item}-${stage}-${sequence}`;
}

/** The item of a session whose key follows from its name, which proves that this repository's pool opened it. */
export function itemOfSession(repositoryId: number, name: string, session: string): number | undefined {
  const [, item, stageName, sequence] = /^pool-i(\d+)-([a-z-]+)-(\d+)$/.exec(name) ?? [];
  const stage = STAGES.find((known) => known === stageName);
  const own = stage && dispatchKey(repositoryId, Number(item), Number(sequence)) === session;
  return own ? Number(item) : undefined;
}
