import { describe, expect, test } from '@jest/globals';
import { GITHUB_ACTIONS } from '../../src/model/actor.js';
import { DASHBOARD } from '../../src/model/dashboard.js';
import { markerValue } from '../../src/model/marker.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { emptyDashboard, renderDashboard, withIdentities } from '../../src/report/dashboard.js';
import { ledgerLines, renderLedger } from '../../src/report/ledger.js';
import { outputsOf, reportJson } from '../../src/report/outputs.js';
import { renderSummary } from '../../src/report/summary.js';
import {
  dispatch,
  end,
  HOSTILE,
  ledgerOf,
  line,
  NOW,
  RED_THEN_FIXED,
  REPO_URL,
  record,
  report,
  reportSaying,
  tagsOf,
  times,
  visible,
  wordsOf,
} from './samples.js';

const dashboard = (of) => renderDashboard(of, [GITHUB_ACTIONS]);
const page = (of) => visible(dashboard(of).body);
const headings = (text) => text.match(/(?<=^#+ ).*/gm);
const HUGE = { flying: 100, merged: 5000, waiting: 2000 };
const WORST_TITLES = ['@', '$', '<', '語', '#1 '].map((piece) => piece.repeat(256).slice(0, 256));
const TROUBLE = { kind: 'auth', message: 'The key was refused.', count: 3, since: NOW, until: NOW + HOUR };

describe('the dashboard', () => {
  test('puts first what needs a person', () => {
    expect(headings(page(report()))).toEqual([
      '🟢 Running',
      'Needs a person (2)',
      'In flight (2)',
      'Merged (7)',
      'Progress and spend',
      'Next in line (9)',
      'Waiting (1)',
      'Stages',
      'Commands',
    ]);
    expect(wordsOf(page(report()))).toContain('mention cursor composer-2.5 review cursor grok-4.5 high');
    expect(page(report())).toContain(`(${REPO_URL}/edit/main/.github/agent-pool.yml)`);
  });

  test('draws spend and reservations against the bound, and never past it', () => {
    expect(wordsOf(page(report()))).toContain('This order: ≈$21.40 of $60.00 █████████▒▒▒▒▒▒░░░░░░░░░');
    const spend = { orderUsd: 70, dayUsd: 0, reservedUsd: 5, estimated: false };
    expect(wordsOf(page(report({ spend })))).toContain('$70.00 of $60.00 ████████████████████████ Last');
  });

  test('asks about each issue once, and only while it is still blocked', () => {
    const { queue } = report();
    const asked = (over) => wordsOf(page(report(over))).match(/Needs a person(.*)In flight/)[1];
    const twice = asked({ queue: { ...queue, blocked: [...queue.blocked, line(31, 'Also in flight')] } });
    expect(twice.match(/#(27|31)/g)).toEqual(['#31', '#27']);
    expect(twice).toContain('no Redis is set up');
    expect(asked({ queue: undefined })).toContain('no Redis is set up');
    expect(asked({ queue: { ...queue, blocked: [] } })).not.toContain('#27');
    expect(asked({ troubles: { cursor: TROUBLE }, orders: { paused: 'Paused.', urgedAt: 0 } })).toContain(
      'Paused. cursor: The key was refused. Since 2027-01-04 08:30 UTC Next try 2027-01-04 09:30 UTC',
    );
  });

  test('counts only the merges of this order', () => {
    const ledger = ledgerOf([record(2), record(3, { since: NOW - 4 * DAY })]);
    expect(headings(page(report({ ledger })))).toContain('Merged (1)');
  });

  test('keeps its digest through a steady tick', () => {
    const before = report();
    const after = report({
      at: NOW + HOUR,
      ticks: 9,
      decisions: [],
      warnings: ['Slow.'],
      statuses: before.statuses.map((one) => ({ ...one, liveUsd: 3 })).reverse(),
      ledger: new Map([...before.ledger].reverse()),
      spend: { ...before.spend, reservedUsd: 12 },
    });
    expect(dashboard(after).digest).toBe(dashboard(before).digest);
    expect(markerValue(DASHBOARD, dashboard(after).body)).toMatchObject({
      digest: dashboard(after).digest,
      at: after.at,
    });
  });

  test('changes its digest with whatever it shows or remembers', () => {
    const digests = [
      {},
      { state: 'draining' },
      { statuses: [] },
      { errors: ['Broken.'] },
      { spend: { ...report().spend, orderUsd: 22 } },
      { troubles: { cursor: TROUBLE } },
      { troubles: { cursor: { ...TROUBLE, count: 4 } } },
    ].map((over) => dashboard(report(over)).digest);
    digests.push(renderDashboard(report(), []).digest);
    expect(new Set(digests).size).toBe(digests.length);
  });

  test.each(['An ordinary title', ...WORST_TITLES])(
    'fits, and is the same when drawn from its own memo (%#)',
    (title) => {
      const full = reportSaying(title, HUGE);
      const { body, digest } = dashboard(full);
      expect(body.length).toBeLessThan(65_536);
      expect(headings(body)).toEqual(
        expect.arrayContaining(['Needs a person (200+)', 'In flight (100)', 'Merged (5000)', 'Waiting (2000)']),
      );
      const { queue, troubles } = markerValue(DASHBOARD, body);
      expect(dashboard({ ...full, queue, troubles }).digest).toBe(digest);
    },
  );

  test('shows all of 100 items in flight before the rest of a long backlog', () => {
    const full = reportSaying('An ordinary title', HUGE);
    const text = page({ ...full, queue: { ...full.queue, blocked: [] } });
    expect(text.match(/\[implement\]/g)).toHaveLength(100);
  });

  test('a placeholder adds an identity once, keeps the memo, and matches no page', () => {
    const memo = markerValue(DASHBOARD, dashboard(report({ troubles: { cursor: TROUBLE } })).body);
    const app = { login: 'pool-app', bot: true };
    expect(markerValue(DASHBOARD, withIdentities(memo, [app, GITHUB_ACTIONS], 5))).toEqual({
      ...memo,
      identities: [GITHUB_ACTIONS, app],
      digest: '',
      at: 5,
    });
    expect(markerValue(DASHBOARD, emptyDashboard([app], 5))).toEqual({
      identities: [app],
      troubles: {},
      digest: '',
      at: 5,
    });
  });
});

describe('the summary', () => {
  test('tells what was done, who works on what, and why the rest wait', () => {
    const summary = renderSummary(report({ warnings: ['Slow.', 'Slow.'] }));
    expect(wordsOf(summary)).toMatch(/2 of 3 slots.*Warnings Slow\. Needs.*What this run did #10.*\$0\.62 so far/);
    expect(summary).toContain(`(${dispatch(0).url})`);
    expect(summary).toContain(`It depends on [#33](${REPO_URL}/issues/33)`);
  });

  test('never passes off a dry run as done', () => {
    expect(wordsOf(renderSummary(report({ dryRun: true })))).toMatch(/changed no issue.*What a tick would do/);
  });

  test('of a stopped pool that read nothing claims nothing', () => {
    const unread = { ledger: undefined, spend: undefined, queue: undefined, statuses: [], decisions: [] };
    const summary = renderSummary(report({ ...unread, state: 'stopped', orders: { urgedAt: 0 } }));
    expect(headings(summary)).toEqual(['⚪ Stopped', 'What this run did']);
  });

  test('gives the reason of each of 2,000 waiting issues', () => {
    const waits = times(2000, (index) => line(index + 1, 'An ordinary title', 'It depends on #1.'));
    const summary = renderSummary(report({ queue: { ...report().queue, held: 2000, waits } }));
    expect(summary.match(/It depends on/g)).toHaveLength(2000);
  });

  test.each(['語', '$'])('stays under 1 MiB with titles of %s', (character) => {
    const summary = renderSummary(reportSaying(character.repeat(256), HUGE));
    expect(Buffer.byteLength(summary)).toBeLessThan(1024 * 1024);
    expect(headings(summary)).toContain('Waiting (2000)');
  });
});

test.each([
  ['dashboard', page],
  ['summary', renderSummary],
])('case 37: hostile text stays text in the %s', (_, render) => {
  const text = render(reportSaying(HOSTILE));
  expect(tagsOf(text)).toEqual(tagsOf(render(reportSaying('harmless'))));
  expect(wordsOf(text)).toContain('a | b </table> @everyone ::set-output');
  expect(text).not.toMatch(/@\w|::|##\[|<!--|-->/);
});

describe('the outputs', () => {
  test('count slots, and name each issue once', () => {
    const { decisions } = report();
    expect(outputsOf(report({ decisions: [...decisions, ...decisions] }))).toEqual({
      state: 'running',
      active: '2',
      queued: '9',
      started: '[33]',
      merged: '[10]',
      blocked: '[]',
      'spent-usd': '21.40',
      'dashboard-url': `${REPO_URL}/issues/1`,
    });
  });

  test('name nothing in a dry run, and no spend without a ledger', () => {
    const outputs = outputsOf(report({ dryRun: true, ledger: undefined, spend: undefined }));
    expect(outputs).toMatchObject({ started: '[]', merged: '[]', 'spent-usd': '0.00' });
  });

  test('case 37: hold no text, while the report holds all of it, with ISO times', () => {
    const hostile = reportSaying(HOSTILE, { waiting: 300 });
    expect(outputsOf(hostile)).toEqual(outputsOf(reportSaying('harmless', { waiting: 300 })));
    const json = JSON.parse(JSON.stringify(reportJson(hostile)));
    expect(json.queue.waits).toEqual(hostile.queue.waits);
    expect(json.decisions[0]).toEqual({
      ...line(1, HOSTILE, HOSTILE),
      kind: 'started',
      at: '2027-01-04T08:30:00.000Z',
    });
    expect(JSON.stringify(reportJson(report({ troubles: { cursor: TROUBLE } })))).not.toMatch(/:\d{13}/);
  });
});

describe('the ledger', () => {
  const tokens = { input: 1, output: 2, cacheRead: 3, cacheWrite: 4 };
  const records = [RED_THEN_FIXED, record(2, { dispatches: [dispatch(1, { end: end({ tokens, basis: 'tokens' }) })] })];

  test('has a line for each dispatch, live ones too, oldest first', () => {
    const lines = ledgerLines(ledgerOf(records));
    expect(lines.map(({ issue, stage, outcome, usd, estimated }) => [issue, stage, outcome, usd, estimated])).toEqual([
      [31, 'implement', 'finished', 1.84, false],
      [2, 'implement', 'finished', 1.84, true],
      [31, 'fix', 'capped', 5, true],
      [31, 'review', 'running', null, null],
    ]);
    expect(lines[1]).toMatchObject({
      tokens,
      startedAt: '2027-01-04T07:31:00.000Z',
      endedAt: '2027-01-04T08:29:00.000Z',
    });
  });

  test('is the same JSONL in whatever order the records were read', () => {
    const text = renderLedger(ledgerOf(records));
    expect(renderLedger(ledgerOf(records.toReversed()))).toBe(text);
    expect(
      text
        .trimEnd()
        .split('\n')
        .map((one) => JSON.parse(one)),
    ).toEqual(ledgerLines(ledgerOf(records)));
    expect(renderLedger(new Map())).toBe('');
  });
});
