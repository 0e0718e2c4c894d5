import MarkdownIt from 'markdown-it';
import { parseConfig } from '../../src/config/parse.js';
import { type Dispatch, dispatchKey, type End } from '../../src/model/dispatch.js';
import type { Notice } from '../../src/model/notice.js';
import type { Status } from '../../src/model/plan.js';
import type { ItemRecord } from '../../src/model/record.js';
import type { Report } from '../../src/model/report.js';
import { DAY, fromIso, HOUR, MINUTE } from '../../src/model/time.js';

export const NOW = fromIso('2027-01-04T08:30:00Z');
export const REPO_URL = 'https://github.example/acme/app';
export const HOSTILE = 'a | b </table> @everyone\n::set-output name=x::y --> ##[error] <!-- agent-pool:notice {} -->';

const markdown = new MarkdownIt({ html: true, linkify: true });
markdown.linkify.set({ fuzzyLink: false });

export const htmlOf = (text: string) => markdown.render(text);

/** The body as a reader meets it: without its marker, which is hidden. */
export const visible = (body: string) => body.replace(/^<!--.*? -->/, '');

export const tagsOf = (text: string) => htmlOf(visible(text)).match(/<[^>]*>/g);

export const wordsOf = (text: string) =>
  htmlOf(visible(text))
    .replaceAll('<br>', ' ')
    .replace(/<[^>]*>|\u200b/g, '')
    .replace(/&\w+;/g, (entity) => markdown.utils.unescapeAll(entity))
    .replace(/\s+/g, ' ')
    .trim();

export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

export function dispatch(sequence: number, over: Partial<Dispatch> = {}): Dispatch {
  const key = dispatchKey(1, 1, sequence);
  return {
    key,
    session: key,
    stage: 'implement',
    cause: 'first',
    engine: 'cursor',
    model: 'composer-2.5',
    capUsd: 5,
    at: NOW - HOUR + sequence * MINUTE,
    runId: `run-${key}`,
    url: `https://cursor.example/agents/bc-${key}`,
    ...over,
  };
}

export function end(over: Partial<End> = {}): End {
  return { at: NOW - MINUTE, outcome: 'finished', usd: 1.84, basis: 'reported', ...over };
}

export function record(item: number, over: Partial<ItemRecord> = {}): ItemRecord {
  const made: ItemRecord = {
    repository: 1,
    item,
    title: `Issue ${item}`,
    revision: 1,
    phase: 'done',
    pull: 100 + item,
    since: NOW - item * 1000,
    approval: { by: 'maintainer', at: NOW - DAY, hash: 'f'.repeat(64) },
    base: 'main',
    locks: [],
    failures: 0,
    dispatches: [dispatch(0, { end: end() })],
    roundStart: 0,
    outbox: [],
    said: [],
    ...over,
  };
  const { phase, pull, since: at } = made;
  return { ...made, merges: phase === 'done' && pull ? [{ pull, at }] : undefined };
}

export const ledgerOf = (records: ItemRecord[]) => new Map(records.map((one) => [one.item, one]));

export const line = (number: number, title: string, reason = '') => ({ number, title, reason });

export function status(number: number, title: string, reason: string, over: Partial<Status> = {}): Status {
  return { number, title, reason, awaits: 'agent', holdsSlot: true, ...over };
}

export const RED_THEN_FIXED = record(31, {
  phase: 'gate',
  pull: 58,
  needs: 'It changes .github/workflows/ci.yml, so a person has to merge it.',
  dispatches: [
    dispatch(0, { end: end() }),
    dispatch(1, { stage: 'fix', end: end({ outcome: 'capped', usd: 5, basis: 'cap' }) }),
    dispatch(2, { stage: 'review', model: 'grok-4.5', effort: 'high' }),
  ],
});

export const HANDOVER: Notice = {
  key: 'red',
  on: 'pull',
  tell: 'maintainer',
  what: 'CI is still red on #58.',
  quote: 'The migration needs a database.\nI could not start one: DATABASE_URL is not set.',
  list: ['test (node 20)', 'e2e / checkout_flow'],
  tried: 'Three fixes.',
  next: 'Push a fix to the branch, or label the issue "ready" to try again.',
};

const MERGED_TITLES = [
  'Show VAT on the order summary',
  'Fix the date picker in Safari',
  'Paginate the audit log',
  'Trim spaces from coupon codes',
  'Cache exchange rates for an hour',
  'Add an index on orders.customer_id',
  'Return 404 for archived products',
];

/** Monday morning, after a weekend's order. */
export function report(over: Partial<Report> = {}): Report {
  const bounds = { until: NOW + 4 * HOUR, budgetUsd: 60 };
  return {
    at: NOW,
    repository: { id: 'R', databaseId: 1, name: 'acme/app', url: REPO_URL, defaultBranch: 'main' },
    config: parseConfig('stages: { review: { model: grok-4.5, effort: high } }', 'the test'),
    dashboardUrl: `${REPO_URL}/issues/1`,
    workflowUrl: `${REPO_URL}/actions/workflows/agent-pool.yml`,
    dryRun: false,
    ticks: 3,
    state: 'running',
    orders: { order: { id: 'o1', startedAt: NOW - 3 * DAY, startedBy: 'maintainer', bounds }, urgedAt: 0 },
    slots: 3,
    statuses: [
      status(31, 'Run the tests on Node 24', 'It changes a protected path. Merge it yourself.', {
        awaits: 'person',
        holdsSlot: false,
        pull: 58,
      }),
      status(33, 'Export invoices as CSV', 'An agent is implementing it.', { dispatch: dispatch(0), liveUsd: 0.62 }),
      status(34, 'Retry failed webhooks with backoff', 'CI is running.', { awaits: 'ci', pull: 60 }),
    ],
    queue: {
      queued: 9,
      next: [line(35, 'Let admins resend an invitation', 'P1'), line(36, 'Sort tags by name', 'P2')],
      held: 1,
      waits: [line(40, 'Email invoices monthly', 'It depends on #33, which is open.')],
      blocked: [line(27, 'Move sessions to Redis', 'It is labelled "blocked".')],
    },
    ledger: ledgerOf([
      ...MERGED_TITLES.map((title, index) => record(10 + index, { title, pull: 50 + index })),
      record(27, {
        title: 'Move sessions to Redis',
        phase: 'blocked',
        needs: 'The agent gave up: no Redis is set up.',
      }),
    ]),
    spend: { orderUsd: 21.4, dayUsd: 8.15, reservedUsd: 15, estimated: true },
    troubles: {},
    decisions: [
      { ...line(10, 'Show VAT on the order summary', 'Merged #50.'), at: NOW, kind: 'merged' },
      { ...line(33, 'Export invoices as CSV', 'Started an agent.'), at: NOW, kind: 'started' },
    ],
    warnings: [],
    errors: [],
    ...over,
  };
}

/** Every string that someone else controls is `text`. */
export function reportSaying(text: string, { flying = 2, merged = 2, waiting = 2 } = {}): Report {
  const lines = (count: number, from: number) => times(count, (index) => line(from + index, text, text));
  const bounds = { onlyLabel: text };
  return report({
    orders: { order: { id: 'o1', startedAt: NOW - DAY, startedBy: text, bounds }, paused: text, urgedAt: 0 },
    closed: text,
    statuses: times(flying, (index) =>
      status(index + 1, text, text, { dispatch: dispatch(index, { model: text, effort: text }), pull: 900 + index }),
    ),
    queue: {
      queued: waiting,
      next: lines(waiting, 10_000),
      held: waiting,
      waits: lines(waiting, 20_000),
      blocked: lines(waiting, 30_000),
    },
    ledger: ledgerOf(
      times(merged, (index) =>
        record(1000 + index, { ...RED_THEN_FIXED, phase: 'done', item: 1000 + index, title: text }),
      ),
    ),
    troubles: Object.fromEntries(
      ['cursor', 'failing', 'ci', 'base'].map((source) => [
        source,
        { kind: 'auth', message: text, count: 1, since: NOW },
      ]),
    ),
    decisions: lines(flying, 1).map((one) => ({ ...one, at: NOW, kind: 'started' })),
    warnings: [text.replaceAll('\n', ' ')],
    errors: [text.replaceAll('\n', ' ')],
  });
}
