import { clip } from '../model/clip.js';
import { type Dispatch, isEstimated, type Outcome } from '../model/dispatch.js';
import { writeMarker } from '../model/marker.js';
import { type ItemRecord, MAX_DISPATCHES, type Phase, RECORD } from '../model/record.js';
import { counted } from '../model/text/compose.js';
import { blocks, fitsBody, joined, shrunk, table } from './layout.js';
import { link, plain } from './text.js';
import { cost, ESTIMATE_MARK, ESTIMATE_NOTE, MAX_REASON_CHARS, modelOf, recordCost } from './words.js';

const STANDINGS: Record<Phase, string> = {
  new: 'Waiting to be judged',
  asking: 'Waiting for an answer',
  queued: 'Queued',
  triage: 'In triage',
  decomposed: 'Split into children',
  working: 'In progress',
  gate: 'Waiting to merge',
  blocked: 'Blocked',
  done: 'Done',
  released: "In a person's hands",
};

const OUTCOMES: Record<Outcome, string> = {
  finished: 'finished',
  failed: 'failed',
  stalled: 'stalled',
  capped: 'hit its cap',
  withdrawn: 'cancelled',
  deleted: 'deleted',
  unanswered: 'no answer',
  'gave-up': 'gave up',
  'engine-fault': 'engine fault',
  'taken-over': 'taken over',
};

/** The marker is the pool's state and is never cut. The table gives way to it, oldest rows first. */
export function renderRecord(record: ItemRecord): string {
  const { phase, pull, needs, dispatches } = record;
  const head = blocks(
    writeMarker(RECORD, record),
    joined(' · ', `**Agent pool: ${STANDINGS[phase]}**`, pull !== undefined && `pull request #${pull}`),
    needs && plain(clip(needs, MAX_REASON_CHARS)),
  );
  return shrunk(MAX_DISPATCHES, (rows) => blocks(head, runs(dispatches, rows), total(record)), fitsBody);
}

function runs(dispatches: readonly Dispatch[], rows: number): string {
  const omitted = Math.max(0, dispatches.length - rows);
  const shown = dispatches.slice(omitted);
  return blocks(
    omitted > 0 && `${counted(omitted, 'earlier run')} not shown.`,
    shown.length > 0 && table(['Run', 'Outcome', 'Cost'], shown.map(row)),
  );
}

function row(dispatch: Dispatch): string[] {
  const { stage, url, end } = dispatch;
  return [
    `${link(stage, url)}<br><sub>${modelOf(dispatch)}</sub>`,
    outcomeOf(dispatch),
    end ? cost(end.usd, isEstimated(end)) : '',
  ];
}

function outcomeOf({ end, cancelling, runId }: Dispatch): string {
  if (end) return OUTCOMES[end.outcome];
  if (cancelling) return 'stopping';
  return runId ? 'running' : 'starting';
}

function total(record: ItemRecord): string {
  const spent = recordCost(record);
  return spent && joined(' ', `Spent ${spent}.`, spent.startsWith(ESTIMATE_MARK) && ESTIMATE_NOTE);
}
