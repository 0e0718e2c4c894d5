/** The sections that the dashboard and the job summary share. `rows` is the most that any one list may take. */

import { clip } from '../model/clip.js';
import { formatUsd } from '../model/ledger.js';
import type { PoolState } from '../model/order.js';
import type { Status } from '../model/plan.js';
import type { Report } from '../model/report.js';
import { counted } from '../model/text/compose.js';
import { formatTime } from '../model/time.js';
import { isPassing, type Trouble } from '../model/trouble.js';
import { blocks, joined, list, section } from './layout.js';
import { MAX_BLOCKED } from './memo.js';
import { activeCount, asksOf, byNumber, flyingOf, mergedOf } from './tally.js';
import { link, plainLines } from './text.js';
import { issueRow, modelOf, name, recordCost, sentence, withBounds } from './words.js';

const STATES: Record<PoolState, string> = {
  running: '🟢 Running',
  paused: '🟡 Paused',
  draining: '🔵 Draining',
  stopped: '⚪ Stopped',
};
const UNFOLDED_URGENT_ROWS = 12;
const MAX_ERROR_CHARS = 2000;

export function stateSection(report: Report, when: string): string {
  const { repository, state, slots, closed } = report;
  const { order } = report.orders;
  const why = order?.ended ?? closed;
  return blocks(
    `## ${STATES[state]}`,
    joined(
      '<br>',
      state !== 'stopped' && `**${activeCount(report)} of ${counted(slots, 'slot')}** in use.`,
      why && sentence(repository.url, why),
      order?.stoppedBy !== undefined && !why && `Stopped by ${name(order.stoppedBy)}.`,
      when,
    ),
    order && withBounds(`Started by ${name(order.startedBy)} on ${formatTime(order.startedAt)}`, order.bounds),
  );
}

export function errorSection(report: Report, rows: number): string {
  return section('❌ Errors', messages(report, report.errors, rows));
}

export function needsSection(report: Report, rows: number): string {
  const { repository, orders, troubles, config, queue } = report;
  const { url } = repository;
  const asks = asksOf(report);
  const ofPool = joined(
    '\n>\n',
    orders.paused && `> ${sentence(url, orders.paused)}`,
    ...Object.entries(troubles).map(([source, trouble]) => `> ${troubleRow(url, source, trouble)}`),
  );
  const search = encodeURIComponent(`is:open label:${JSON.stringify(config.labels.blocked)}`);
  return section(
    withCount('Needs a person', asks.length, queue?.blocked.length === MAX_BLOCKED),
    ofPool,
    list(asks, (ask) => issueRow(url, ask, pullLink(url, ask.pull)), { rows, unfolded: UNFOLDED_URGENT_ROWS }),
    queue && queue.blocked.length > 0 && link('All blocked issues', `${url}/issues?q=${search}`),
  );
}

export function flightSection(report: Report, rows: number): string {
  const flying = flyingOf(report).sort(byNumber);
  return section(
    withCount('In flight', flying.length),
    list(flying, (status) => statusRow(report.repository.url, status), { rows, unfolded: UNFOLDED_URGENT_ROWS }),
  );
}

export function mergedSection(report: Report, rows: number): string {
  const { url } = report.repository;
  const merged = mergedOf(report);
  return section(
    withCount('Merged', merged.length),
    list(
      merged,
      ({ record, pull, at }) =>
        issueRow(
          url,
          { number: record.item, title: record.title, reason: '' },
          joined(' · ', pullLink(url, pull), recordCost(record), formatTime(at)),
        ),
      { rows },
    ),
  );
}

export function queueSections({ repository, queue }: Report, rows: number): string {
  if (!queue) return '';
  return blocks(
    section(
      withCount('Next in line', queue.queued),
      list(queue.next, (line) => issueRow(repository.url, line), { rows, total: queue.queued }),
    ),
    section(
      withCount('Waiting', queue.held),
      list(queue.waits, (line) => issueRow(repository.url, line), { rows, total: queue.held }),
    ),
  );
}

export function messages({ repository }: Report, texts: readonly string[], rows: number): string {
  return list([...new Set(texts)], (text) => plainLines(clip(text, MAX_ERROR_CHARS), repository.url), { rows });
}

function withCount(heading: string, count: number, orMore = false): string {
  return count > 0 ? `${heading} (${count}${orMore ? '+' : ''})` : heading;
}

function troubleRow(url: string, source: string, { kind, message, since, until }: Trouble): string {
  return joined(
    '<br>',
    joined(' ', source !== kind && `<b>${name(source)}:</b>`, sentence(url, message)),
    isPassing(kind) && 'This should pass by itself.',
    `Since ${formatTime(since)}`,
    until !== undefined && `Next try ${formatTime(until)}`,
  );
}

function statusRow(url: string, status: Status): string {
  const { dispatch, pull, liveUsd } = status;
  return issueRow(
    url,
    status,
    joined(' · ', pullLink(url, pull), dispatch && link(dispatch.stage, dispatch.url), dispatch && modelOf(dispatch)),
    joined(
      ' · ',
      dispatch && `Since ${formatTime(dispatch.at)}`,
      liveUsd !== undefined && `${formatUsd(liveUsd)} so far`,
    ),
  );
}

function pullLink(url: string, pull: number | undefined): string | undefined {
  return pull === undefined ? undefined : link(`PR #${pull}`, `${url}/pull/${pull}`);
}
