import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { MAX_CONFIG_CHARS, parseConfig } from '../../src/config/parse.js';
import { configJsonSchema } from '../../src/config/schema.js';
import { UserError } from '../../src/model/errors.js';
import { LABEL_PRESETS } from '../../src/model/labels.js';

const parse = (text) => parseConfig(text, 'pool.yml');
const outcome = (text) => {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
};

const DEFAULTS = `slots: 5
slot-release: merge
auto-stop: true
variables: false
review: true
merge: auto
ci: auto
required-checks: []
after-merge: []
protected-paths: ['.github/**']
human-labels: [requirements-changed, 'needs:consent']
skip-assigned: true
locks:
  migrations: { labels: ['needs:migration'], paths: ['**/migrations/**'] }
unknown-ids: delivered
labels: { preset: default }
mention: '/agent'
trusted-bots: []
review-human-prs: false
follow-ups: file
budget: { per-issue-usd: 25, per-day-usd: 200 }
stages:
  default: { engine: cursor, model: composer-2.5, timeout-minutes: 45, budget-usd: 5 }
`;

test.each([
  '',
  '# nothing yet\n',
  '---\n',
  DEFAULTS,
  'slots:\nprotected-paths:\nlocks:\nbudget:\n  per-day-usd: ""\nstages:\n  fix:',
])('gives the defaults (%#)', (text) => {
  expect(parse(text)).toEqual(parse(DEFAULTS));
  expect(parse(text)).toMatchObject({
    slots: 5,
    budget: { perIssueUsd: 25, perDayUsd: 200 },
    labels: LABEL_PRESETS.default,
  });
});

test.each([
  ['Slots: "3"\nmax-open-prs: 4', { slots: 3, maxOpenPrs: 4 }],
  ['limits: { fixes: 2, review-rounds: 4 }', { limits: { fixes: 2, reviewRounds: 4, resumes: 3, attempts: 3 } }],
  ['base: 1.10', { base: '1.10' }],
  ['review: no\nvariables: On', { review: false, variables: true }],
  ['merge: Squash\nfollow-ups: off\nci: false', { merge: 'squash', followUps: 'off', ci: 'none' }],
  ['budget:\n  per-day-usd: $25\n  per-order-usd: 12,50', { budget: { perDayUsd: 25, perOrderUsd: 12.5 } }],
  ['required-checks: test (linux, 20), lint', { requiredChecks: ['test (linux, 20)', 'lint'] }],
  ['trusted-bots: Renovate[bot]', { trustedBots: ['renovate'] }],
  ['locks: { DB: { labels: schema } }', { locks: { db: { labels: ['schema'], paths: [] } } }],
  [
    'protected-paths: [‘.github/**’, “My docs/”]\nbase: «dev»',
    { protectedPaths: ['.github/**', 'My docs/'], base: 'dev' },
  ],
  ['labels: pt', { labels: LABEL_PRESETS.pt }],
  ['labels: { in-progress: wip }', { labels: { inProgress: 'wip', hasPr: 'wip' } }],
  ['labels: { in-progress: wip, has-pr: pr }', { labels: { inProgress: 'wip', hasPr: 'pr' } }],
  ['labels: { preset: pt, in-progress: wip }', { labels: { inProgress: 'wip', hasPr: '~workflow:em_pr' } }],
  [
    'prices: { Mine: { input: 1.875, output: $5 } }',
    { prices: { mine: { input: 1.875, output: 5, cacheRead: 1.875, cacheWrite: 1.875 } } },
  ],
  [
    'prices: { composer-2.5: { output: 9 } }',
    { prices: { 'composer-2.5': { input: 0.5, output: 9, cacheRead: 0.2 } } },
  ],
])('reads %j', (text, expected) => {
  expect(parse(text)).toMatchObject(expected);
});

test('a stage inherits each value that it does not set, but light stages keep their low cap', () => {
  const { stages } = parse(
    'stages:\n  default: { model: kimi-k3, budget-usd: 8, timeout-minutes: 1h }\n  review: { effort: High, model: }\n  mention: { budget-usd: 3 }',
  );
  expect(stages.review).toEqual({
    engine: 'cursor',
    model: 'kimi-k3',
    effort: 'high',
    timeoutMinutes: 60,
    budgetUsd: 8,
  });
  expect([stages.classify, stages['follow-ups'], stages.mention].map(({ budgetUsd }) => budgetUsd)).toEqual([1, 1, 3]);
});

describe('refusals', () => {
  test('name every fault with its key, line, value and fix', () => {
    expect(outcome('slot: 3\nmerge: sqash\nmodel: x\nstages:\n  fix:\n    timeout: 4').split('\n')).toEqual([
      'The config in pool.yml cannot be used:',
      '- line 1: `slot` is not a known key. Did you mean `slots`?',
      '- line 2: `merge` is "sqash". Expected one of auto, squash, merge, rebase, human. Did you mean `squash`?',
      '- line 3: `model` is not a known key. It belongs under `stages.default`.',
      '- line 6: `stages.fix.timeout` is not a known key. Did you mean `timeout-minutes`?',
    ]);
  });

  test.each(['NaN', '.nan', '.inf', 'Infinity', '1e999', '0', '-5', 'none', 'false', '1.000', '[]'])(
    'case 34: a cap of %s',
    (cap) => {
      expect(outcome(`budget:\n  per-order-usd: ${cap}`)).toMatch(/line 2: `budget.per-order-usd` is .* above zero/);
      expect(outcome(`stages: { fix: { budget-usd: ${cap} } }`)).toMatch(/`stages.fix.budget-usd` is .* above zero/);
    },
  );

  test.each([
    [`slots: 1\nbase: ${'['.repeat(30_000)}`, /line 2: .*20 levels deep/],
    ['slots: 101', /from 1 to 100/],
    ['slots: 1\nSlots: 2', /line 2: .*twice/],
    ['budget: { per-day-usd: 1,000 }', /a comma ends the value/],
    ['protected-paths:\n  - **/secrets', /line 2: "\*\*\/secrets" needs quotes/],
    ['required-checks: [“lint, types”]', /line 1: .*straight quotes/],
    ['human-labels:\n  - legal\n   - security', /line 2: .*runs into the next item/],
    ['human-labels:\n  -legal\n  -security', /Expected a list/],
    ['protected-paths: infra/** .github/**', /one path or glob to an item/],
    ['protected-paths:\n  - infra, .github', /one path or glob to an item/],
    ['stages:\n\tfix: {}', /line 2: .*not valid YAML/],
    ['labels: { ready: Done }', /`labels.done` has this one/],
    ['labels: { ready: agent-pool }', /the dashboard has this one/],
    ['prices: { mine: { input: 1 } }', /both `input` and `output`/],
    ['stages: { fix: { engine: other } }', /is "other". Expected .*cursor/],
    [`a: &a [x]\nb: [${'*a,'.repeat(200)}]`, /cannot be expanded/],
    ['#'.repeat(MAX_CONFIG_CHARS + 1), /the limit is 32000/],
  ])('explain a fault (%#)', (text, message) => {
    expect(outcome(text)).toMatch(message);
  });
});

test('the JSON Schema describes every key and requires none', () => {
  const keysOf = (schema) =>
    Object.values({ ...schema.properties, ...schema.additionalProperties?.properties }).flatMap((key) => [
      key,
      ...keysOf(key),
    ]);
  const keys = keysOf(configJsonSchema());
  expect(keys.length).toBeGreaterThan(100);
  expect(keys.filter(({ description, required }) => !description || required)).toEqual([]);
  expect(configJsonSchema().properties.slots).toMatchObject({ type: 'integer', minimum: 1, maximum: 100, default: 5 });
});

test('any text gives a config or a refusal, the same with a byte order mark and CRLF', () => {
  const piece = fc.oneof(
    fc.constantFrom(...DEFAULTS.split(/(?<=\n)/)),
    fc.constantFrom(
      ...DEFAULTS.split(/(?<=\s)/),
      '&a ',
      '*a',
      '? ',
      '<<: ',
      '!!set ',
      '__proto__: ',
      'constructor: ',
      'prices: ',
    ),
    fc.string({ maxLength: 4 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      const text = pieces.join('');
      expect(outcome(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(outcome(text));
    }),
    { numRuns: 300 },
  );
});
