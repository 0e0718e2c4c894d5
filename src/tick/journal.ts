import { isFault } from '../github/errors.js';
import { messageOf } from '../model/errors.js';
import type { Decision } from '../model/report.js';

/** What happens in one tick. A message that comes twice is kept once. */
export class Journal {
  readonly decisions: Decision[] = [];
  readonly warnings = new Set<string>();
  readonly errors = new Set<string>();

  constructor(private readonly signal: AbortSignal) {}

  /** Notes an error and lets the tick go on, unless the run itself is over. */
  fail(error: unknown, about?: number): void {
    this.signal.throwIfAborted();
    // A rate limit passes by itself, and red runs would end the chain that waits for it.
    const messages = isFault(error, 'rate') ? this.warnings : this.errors;
    messages.add(`${about === undefined ? '' : `#${about}: `}${messageOf(error)}`);
  }
}
