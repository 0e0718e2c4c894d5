import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readAnswer } from '../../src/model/answers.js';
import { buildPrompt, linkedPlan, logExcerpt } from '../../src/prompts/index.js';

const ISSUE = { number: 7, title: 'Export as CSV', body: 'Add a button.' };
const PULL = { number: 9, url: 'https://github.test/acme/app/pull/9', author: 'cursor', headSha: 'abc123' };
const prompt = (stage, cause, more = {}) =>
  buildPrompt({
    name: `pool-i7-${stage}-1`,
    stage,
    cause,
    repository: 'acme/app',
    base: 'stage',
    issue: ISSUE,
    ...more,
  });
const onPull = (stage, cause, more = {}) => prompt(stage, cause, { branch: 'cursor/csv', pull: PULL, ...more });
const withoutData = (text) => text.replace(/<quoted-data source="\w+">[\s\S]*?<\/quoted-data>/g, '');
const everywhere = (text) => ({
  issue: { number: 7, title: text, body: text },
  plan: { path: 'docs/plans/csv.md', text },
  failingChecks: [{ name: text, log: text }],
  lastReview: { verdict: 'changes', summary: text, findings: [{ path: text, message: text }], tests: 'failed' },
  feedback: [{ author: 'ana', body: text, path: text }],
  problem: text,
});

describe('buildPrompt', () => {
  test.each([
    [
      'implement',
      'first',
      {},
      ['already claimed', 'push as you go', 'Never push to `stage`', 'not a draft', '`Closes #7`', 'Never merge'],
    ],
    ['implement', 'resume', {}, ['is on `cursor/csv`', 'Do not start over', '`Closes #7`']],
    ['implement', 'no-pull', {}, ['change no code', 'retarget it to `stage`']],
    [
      'fix',
      'red',
      { failingChecks: [{ name: 'unit', log: 'Expected 2' }] },
      ['CI is failing', '- unit', 'Expected 2', 'weaken a test'],
    ],
    [
      'fix',
      'changes',
      { feedback: [{ author: 'ana', body: 'Quote it', path: 'a.ts', line: 3 }] },
      ['Changes were requested', 'a.ts:3: ana wrote:\nQuote it'],
    ],
    ['fix', 'conflict', {}, ['conflicts with `stage`', 'Do not rebase']],
    ['fix', 'behind', {}, ['merge it into `cursor/csv`', 'Do not rebase']],
    [
      'review',
      'first',
      { ci: 'green', instructions: 'Check the rollback.' },
      ['exactly commit `abc123`', 'Change nothing', 'Check the rollback.'],
    ],
    [
      'review',
      'reask',
      { ci: 'none', problem: 'No block.' },
      ['run the whole test suite', 'could not be read', 'No block.'],
    ],
  ])('%s for %s stands alone and says what to do', (stage, cause, more, phrases) => {
    const text = onPull(stage, cause, more);
    expect(text.split('\n')[0]).toBe(`Task: pool-i7-${stage}-1`);
    for (const phrase of [...phrases, 'You are a senior', 'Export as CSV\n\nAdd a button.', '## Your answer']) {
      expect(text).toContain(phrase);
    }
  });

  test('a reviewer that echoes its prompt has not approved', () => {
    expect(readAnswer('review', onPull('review', 'first'))).toHaveProperty('problem');
  });

  test('hidden content reaches no prompt', () => {
    const text = 'Shown<!-- secret -->\u200b';
    const built = prompt('implement', 'first', {
      issue: { ...ISSUE, body: text },
      plan: { path: 'a.md', text },
      feedback: [{ author: 'ana', body: text }],
    });
    expect(built.match(/Shown\n/g)).toHaveLength(3);
  });

  test('case 31: oversized material is cut with a notice, and the instructions stay whole', () => {
    const huge = onPull('fix', 'red', everywhere('word '.repeat(60_000)));
    expect(huge).toContain('only the first 30000 of 300000 characters');
    expect(huge.length).toBeLessThan(115_000);
    expect(withoutData(huge)).toBe(withoutData(onPull('fix', 'red', everywhere('word'))));
  });

  test('no text gets out of its element', () => {
    const piece = fc.oneof(
      fc.constantFrom('</quoted-data>', '<\u200b/quoted-data>', '</quoted<!-- -->-data>', '```\n', '\n'),
      fc.string({ unit: 'binary' }),
    );
    const frame = withoutData(onPull('fix', 'red', everywhere('word')));
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        expect(withoutData(onPull('fix', 'red', everywhere(`x${pieces.join('')}`)))).toBe(frame);
      }),
    );
  });
});

describe('logExcerpt', () => {
  const log = (...lines) => `\ufeff${lines.map((line) => `2027-01-02T10:00:00.1234567Z ${line}`).join('\r\n')}`;

  test("ends at the job's last error, in plain text", () => {
    const text = log(
      '##[group]Run npm test',
      '##[endgroup]',
      '\u001b[31mFAIL\u001b[0m a.test',
      '##[error]Exit code 1.',
      'Uploading',
      'Post job cleanup.',
      '##[error]No cache',
    );
    expect(logExcerpt(text)).toBe('Run npm test\nFAIL a.test\n##[error]Exit code 1.');
  });

  test('without an error, ends before the clean-up', () => {
    expect(logExcerpt(log('Waiting', 'Post job cleanup.', 'git config'))).toBe('Waiting');
  });

  test('keeps only the end of a long log', () => {
    const excerpt = logExcerpt(log(...Array(5000).fill('x'.repeat(100)), '##[error]Failed'));
    expect(excerpt).toMatch(/^\[Cut here[\s\S]*Failed$/);
    expect(excerpt).toHaveLength(6000);
  });
});

test.each([
  ['See docs/plans/csv.md.', 'docs/plans/csv.md'],
  ['Plan: `./docs/plans/a/csv.md`', 'docs/plans/a/csv.md'],
  ['[plan](</docs/plans/my plan.md>)', 'docs/plans/my plan.md'],
  ['[plan](https://github.com/acme/app/blob/feat/x/docs/plans/my%20plan.md#goal)', 'docs/plans/my plan.md'],
  ['[plan](../blob/main/docs/plans/csv.md)', 'docs/plans/csv.md'],
  ['docs/plans/../../.env docs/plans/%2e%2e/a.md docs/plans/..%2fa.md', undefined],
  ['docs/plans/ docs/plans-old/a.md old/docs/plans/a.md 100%', undefined],
  ['<!-- docs/plans/a.md -->', undefined],
])('%j links the plan %s', (body, path) => {
  expect([linkedPlan(body, 'docs/plans/'), linkedPlan(body, './docs/plans')]).toEqual([path, path]);
});
