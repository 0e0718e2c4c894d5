import { accountsOf } from '../model/account.js';
import type { Actor } from '../model/actor.js';
import { clip } from '../model/clip.js';
import { DASHBOARD, type Line, type Memo, type QueueView } from '../model/dashboard.js';
import { writeMarker } from '../model/marker.js';
import type { Report } from '../model/report.js';
import type { Troubles } from '../model/trouble.js';
import { shrunk } from './layout.js';
import { MAX_REASON_CHARS, MAX_TITLE_CHARS } from './words.js';

const MAX_MARKER_CHARS = 26_000;
const MAX_ROWS = 40;
const MAX_ACCOUNTS = 80;
export const MAX_BLOCKED = 200;

/**
 * A tick that skips the backlog reports what the memo told it, and must arrive at the same page. So the memo of a memo
 * is itself, down to the order of its keys. Its digest and time are left blank.
 */
export function memoOf({ troubles, queue, spend, ledger }: Report, identities: readonly Actor[]): Memo {
  const accounts = ledger && accountsOf(ledger.values());
  return shrunk(
    MAX_ROWS,
    (rows) => ({
      identities: identities.map(({ login, bot }) => ({ login, bot })),
      troubles: keptTroubles(troubles),
      queue: queue && keptQueue(queue, rows),
      spentUsd: spend?.orderUsd,
      accounts: accounts?.slice(0, MAX_ACCOUNTS),
      digest: '',
      at: 0,
    }),
    (memo) => writeMarker(DASHBOARD, memo).length <= MAX_MARKER_CHARS,
  );
}

function keptTroubles(troubles: Troubles): Troubles {
  return Object.fromEntries(
    Object.entries(troubles)
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([source, { kind, message, since, count, until, inRun }]) => [
        source,
        { kind, message: clip(message, MAX_REASON_CHARS), since, count, until, inRun },
      ]),
  );
}

function keptQueue({ queued, next, held, waits, blocked }: QueueView, rows: number): QueueView {
  return {
    queued,
    next: next.slice(0, rows).map(keptLine),
    held,
    waits: waits.slice(0, rows).map(keptLine),
    // Nothing else counts the blocked issues, so those past the cut keep their numbers.
    blocked: blocked
      .slice(0, MAX_BLOCKED)
      .map((line, index) => keptLine(index < rows ? line : { ...line, title: '', reason: '' })),
  };
}

function keptLine({ number, title, reason }: Line): Line {
  return { number, title: clip(title, MAX_TITLE_CHARS), reason: clip(reason, MAX_REASON_CHARS) };
}
