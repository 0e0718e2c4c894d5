import type { Price, Program } from './config.js';
import type { Stage } from './stage.js';

/** Where a dispatch lives on its engine. Everything but `runId` is known, and recorded, before the start. */
export interface RunRef {
  /** The dispatch's UUIDv5. Starting twice under one key yields one run. */
  key: string;
  /** The key of the dispatch that opened the session: its own, unless it continues an earlier one. */
  session: string;
  /** The run of that session which this dispatch follows. */
  afterRunId?: string;
  runId?: string;
}

export interface ModelChoice {
  model: string;
  effort?: string;
}

export interface StartRequest extends RunRef {
  /** `pool-i<N>-<stage>-<n>` */
  name: string;
  item: number;
  stage: Stage;
  prompt: string;
  /** In order of preference: the issue's, then the stage's. The engine adds its own last resort. */
  models: ModelChoice[];
  base: string;
  /** The existing work to read or to push to. Without it, the run branches from `base`. */
  branch?: string;
  pullUrl?: string;
  capUsd: number;
  timeoutMinutes: number;
  program?: Program;
  /** For an engine that has to hold a run to its cap by counting tokens. */
  prices?: Record<string, Price>;
}

export interface Started extends ModelChoice {
  runId: string;
  url: string;
  warnings: string[];
}

export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** What one run has used so far. A figure that the engine does not give is absent, never zero. */
export interface Usage {
  tokens?: Tokens;
  usd?: number;
}

export interface Run {
  /** `queued` waits for a machine, which is not a stall. */
  state: 'queued' | 'running' | 'finished' | 'failed' | 'cancelled';
  runId: string;
  url: string;
  /** When it left the queue, if it had to wait for a machine. */
  startedAt?: number;
  /** Absent when this poll did not ask for it, as opposed to an empty answer. */
  usage?: Usage;
  /** The branch of this repository that the session pushed to. */
  branch?: string;
  /** The final message. */
  text?: string;
  /** A person has continued the session since, and that run is live. The session is theirs. */
  continuedByPerson?: boolean;
  /** Why a failed run was the engine's fault and not the issue's. */
  fault?: EngineFault;
}

/** The first run of a session that bears a pool's name, still live. Its key tells which repository's it is. */
export interface LiveRun {
  name: string;
  session: string;
  runId: string;
  createdAt: number;
}

export type Poll =
  | Run
  /** Certainly not there: never started, or deleted since. */
  | { state: 'missing' }
  | { state: 'unknown'; fault: EngineFault };

export function isLive(poll: Poll): poll is Run & { state: 'queued' | 'running' } {
  return poll.state === 'queued' || poll.state === 'running';
}

/**
 * `request` is the fault and `session` means that the session cannot be continued. The rest are the pool's.
 * After `outage` alone, a start may still have happened; every other kind is a definite refusal.
 */
export const FAULT_KINDS = ['auth', 'quota', 'full', 'setup', 'rate', 'outage', 'session', 'request'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

export interface EngineFault {
  kind: FaultKind;
  /** Names what the engine said and the remedy. Holds no secret. */
  message: string;
}

export class EngineError extends Error implements EngineFault {
  override readonly name = 'EngineError';

  constructor(
    readonly kind: FaultKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Every method but `poll` throws `EngineError`, and every one is safe to repeat. */
export interface Engine {
  /** Opens a session, or continues one if `afterRunId` is set. Adopts the run if it exists already. */
  start(request: StartRequest): Promise<Started>;
  /** One answer for each run, in order, with its usage. Finds a run without `runId` by its key. */
  poll(runs: RunRef[]): Promise<Poll[]>;
  cancel(run: RunRef & { runId: string }): Promise<void>;
  archive(session: string): Promise<void>;
  /** The live runs of the sessions that are wanted. A session that a person has continued is left out. */
  liveRuns(wanted: (name: string, session: string) => boolean): Promise<LiveRun[]>;
  /** The pause between polls of this many live runs that stays within the engine's rate limits. */
  pollIntervalMs(liveRuns: number): number;
  /** Proves the key and resolves the models without starting anything. Returns warnings. */
  check(models: ModelChoice[]): Promise<string[]>;
}
