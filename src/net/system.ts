import { MINUTE, SECOND } from '../model/time.js';
import { systemClock } from './clock.js';
import type { Transport } from './transport.js';

const REQUEST_TIMEOUT_MS = 30 * SECOND;

/** Real time, with a signal that aborts when the process is told to end or has run for this long. */
export function systemTransport(hardEndMs: number): Transport {
  const controller = new AbortController();
  const end = (why: string) => (): void => controller.abort(new Error(`${why} The next tick takes over.`));
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, end('The run was cancelled.'));
  setTimeout(end(`The run reached its limit of ${hardEndMs / MINUTE} minutes.`), hardEndMs).unref();
  return { clock: systemClock, signal: controller.signal, timeoutMs: REQUEST_TIMEOUT_MS };
}
