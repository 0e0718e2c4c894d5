import pRetry from 'p-retry';
import { SECOND } from '../model/time.js';
import type { Clock } from './clock.js';

/** What every adapter needs in order to wait and to give up. */
export interface Transport {
  clock: Clock;
  /** Aborts when the run is cancelled or reaches its hard end. */
  signal: AbortSignal;
  /** The time limit of an ordinary request. */
  timeoutMs: number;
}

const RETRIES = 2;

/** Not `AbortSignal.timeout`, which Node 20 may collect as garbage once it is only part of another signal. */
export function timeLimit(transport: Transport, ms: number = transport.timeoutMs): AbortSignal {
  const limit = new AbortController();
  setTimeout(() => limit.abort(new Error(`timeout after ${ms / SECOND} seconds`)), ms).unref();
  return AbortSignal.any([transport.signal, limit.signal]);
}

export function backoffMs(attempt: number): number {
  return attempt * attempt * SECOND;
}

/** Repeats a request for as long as `waitMs` names a pause; `undefined` makes the error final. */
export function withRetries<T>(
  transport: Transport,
  request: () => Promise<T>,
  waitMs: (error: Error, attempt: number) => number | undefined,
): Promise<T> {
  return pRetry(request, {
    retries: RETRIES,
    minTimeout: 0,
    signal: transport.signal,
    shouldRetry: async ({ error, attemptNumber }) => {
      const wait = waitMs(error, attemptNumber);
      if (wait !== undefined) await transport.clock.sleep(wait, transport.signal);
      return wait !== undefined;
    },
  });
}
