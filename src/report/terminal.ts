/** Plain text for a terminal. */

import type { Checkup } from '../model/checkup.js';
import { clip } from '../model/clip.js';
import type { Line } from '../model/dashboard.js';
import { formatUsd } from '../model/ledger.js';
import { orderBudgetUsd } from '../model/order.js';
import type { Report } from '../model/report.js';
import { counted } from '../model/text/compose.js';
import { formatTime, fromIso } from '../model/time.js';
import { NOTHING_READY, verdictOf } from './checkup.js';
import { blocks, joined, type Part } from './layout.js';
import type { LedgerLine } from './ledger.js';
import { activeCount, asksOf, flyingOf, mergedOf } from './tally.js';
import { oneLine } from './text.js';
import type { Why } from './why.js';
import { cost, ESTIMATE_NOTE, MAX_TITLE_CHARS } from './words.js';

const MAX_ROWS = 20;

export function reportText(report: Report): string {
  const { dryRun, decisions, queue, errors, warnings, troubles } = report;
  const merged = mergedOf(report).map(({ record: { item, title } }) => ({ number: item, title, reason: '' }));
  const lasting = Object.values(troubles).map(({ message }) => message);
  return blocks(
    stateText(report),
    paragraphs('Errors', errors),
    paragraphs(
      'Warnings',
      [...new Set([...warnings, ...lasting])].filter((text) => !errors.includes(text)),
    ),
    issues('Needs a person', asksOf(report)),
    issues(dryRun ? 'A tick would do' : 'Done', decisions, decisions.length, Infinity),
    issues('In flight', flyingOf(report)),
    issues('Merged', merged),
    queue && issues('Next in line', queue.next, queue.queued),
    queue && issues('Waiting', queue.waits, queue.held),
  );
}

export function checkupText(checkup: Checkup): string {
  const { findings, first, notes } = checkup;
  return blocks(
    `${verdictOf(checkup)}.`,
    ...findings.map(({ severity, check, problem, remedy }) =>
      joined('\n', `${severity} (${check})`, indented(problem), indented(`→ ${remedy}`)),
    ),
    first && (issues('First to start', first) || NOTHING_READY),
    paragraphs('Notes', notes),
  );
}

export function whyText({ number, title, state, reason, agentUrl }: Why): string {
  const heading = joined(' ', `#${number}`, title && oneLine(title));
  return joined('\n', heading, indented(`${state.replace('-', ' ')}: ${reason}`), agentUrl && indented(agentUrl));
}

export function ledgerText(lines: LedgerLine[]): string {
  if (lines.length === 0) return 'No dispatch in this period.';
  const rows = lines.map(({ startedAt, issue, stage, engine, model, effort, outcome, usd, estimated }) => [
    formatTime(fromIso(startedAt)),
    `#${issue}`,
    stage,
    engine,
    oneLine(joined(' ', model, effort ?? '')),
    outcome,
    usd === null ? '' : cost(usd, estimated === true),
  ]);
  const estimated = lines.some((line) => line.estimated);
  const totalUsd = lines.reduce((sum, { usd }) => sum + (usd ?? 0), 0);
  return blocks(
    columns([['Started', 'Issue', 'Stage', 'Engine', 'Model', 'Outcome', 'Cost'], ...rows]),
    joined(' ', `${cost(totalUsd, estimated)} for ${counted(lines.length, 'run')}.`, estimated && ESTIMATE_NOTE),
  );
}

function stateText(report: Report): string {
  const { repository, state, slots, closed, spend, dashboardUrl } = report;
  const { order } = report.orders;
  const budgetUsd = orderBudgetUsd(report.orders, report.config);
  const { until, maxMerges, onlyLabel } = order?.bounds ?? {};
  const terms: Part[] = [
    order && `Started by ${order.startedBy} on ${formatTime(order.startedAt)}`,
    until !== undefined && `until ${formatTime(until)}`,
    maxMerges !== undefined && `at most ${counted(maxMerges, 'merge')}`,
    onlyLabel !== undefined && `only "${onlyLabel}"`,
  ];
  const spent = spend && cost(spend.orderUsd, spend.estimated);
  return joined(
    '\n',
    `${repository.name} is ${state}, with ${activeCount(report)} of ${counted(slots, 'slot')} in use.`,
    closed && oneLine(closed),
    order && `${oneLine(joined(', ', ...terms))}.`,
    order && spent && `Spent ${joined(' of ', spent, budgetUsd !== undefined && formatUsd(budgetUsd))}.`,
    dashboardUrl,
  );
}

function issues(heading: string, lines: readonly Line[], total = lines.length, rows = MAX_ROWS): string {
  const shown = lines.slice(0, rows).map(({ number, title, reason }) => {
    const issue = `  #${number} ${oneLine(clip(title, MAX_TITLE_CHARS))}`;
    return joined('\n      ', issue, oneLine(reason));
  });
  const rest = total > shown.length && `  and ${total - shown.length} more, which --json lists`;
  return total > 0 ? joined('\n', `${heading} (${total})`, ...shown, rest) : '';
}

function paragraphs(heading: string, texts: readonly string[]): string {
  return texts.length > 0 ? [heading, ...texts.map(indented)].join('\n') : '';
}

/** Every line is indented, so that no one's text can pass for a heading. */
function indented(text: string): string {
  return text.replace(/^/gm, '  ');
}

function columns(rows: string[][]): string {
  const widths = rows.reduce((most, row) => row.map(({ length }, at) => Math.max(length, most[at] ?? 0)), [0]);
  const line = (row: string[]): string => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}
