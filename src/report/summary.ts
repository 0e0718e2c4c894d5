import type { Line } from '../model/dashboard.js';
import type { Report } from '../model/report.js';
import { counted } from '../model/text/compose.js';
import { formatTime } from '../model/time.js';
import { blocks, joined, list, section, shrunk } from './layout.js';
import { errorSection, flightSection, messages, needsSection, queueSections, stateSection } from './sections.js';
import { spendSection } from './spend.js';
import { link, plainLines } from './text.js';
import { issueRow, MAX_REASON_CHARS } from './words.js';

/** The runner drops a larger summary whole. */
const MAX_SUMMARY_BYTES = 1024 * 1024;
const MAX_ROWS = 5000;
const UNFOLDED_DECISIONS = 20;

export function renderSummary(report: Report): string {
  return shrunk(
    MAX_ROWS,
    (rows) => draw(report, rows),
    (summary) => Buffer.byteLength(summary) < MAX_SUMMARY_BYTES,
  );
}

/** For a run that failed before it had anything to report. */
export function renderFailure(message: string): string {
  return `${section('❌ The run failed', plainLines(message))}\n`;
}

function draw(report: Report, rows: number): string {
  const { at, ticks, dryRun, stored, dashboardUrl, warnings } = report;
  const when = joined(
    ' · ',
    formatTime(at),
    ticks > 1 && counted(ticks, 'tick'),
    dashboardUrl && link('Dashboard', dashboardUrl),
  );
  const summary = blocks(
    stateSection(report, when),
    stored
      ? `> **\`${stored}\` is stored.** The next tick acts on it.`
      : dryRun && '> **Preview:** this run changed no issue and started no agent.',
    errorSection(report, rows),
    section('⚠️ Warnings', messages(report, warnings, rows)),
    needsSection(report, rows),
    decisionSection(report, rows),
    flightSection(report, rows),
    spendSection(report),
    queueSections(report, rows),
  );
  return `${summary}\n`;
}

function decisionSection({ repository, decisions, dryRun }: Report, rows: number): string {
  return section(
    dryRun ? 'What a tick would do' : 'What this run did',
    list(byIssue(decisions), (decision) => issueRow(repository.url, decision), {
      rows,
      unfolded: UNFOLDED_DECISIONS,
    }) || 'No change to any issue.',
  );
}

/** One row tells an issue's whole story in this run. */
function byIssue(decisions: readonly Line[]): Line[] {
  const stories = new Map<number, Line>();
  for (const line of decisions) {
    const before = stories.get(line.number);
    // A row is cut at a length, and what came last matters most.
    const reason = before ? `${before.reason} ${line.reason}` : line.reason;
    stories.set(line.number, {
      ...line,
      reason: reason.length > MAX_REASON_CHARS && before ? `… ${line.reason}` : reason,
    });
  }
  return [...stories.values()];
}
