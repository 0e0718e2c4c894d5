import { expect, test } from '@jest/globals';
import { scenario } from '../support/scenario.js';

const FAILING = [3, 13, 23, 33];
const HUNG = 7;
const RED = [5, 25];

async function backlog(options) {
  const made = await scenario({ config: 'slots: 10', ...options });
  made.cursor.script = ({ item, stage, nth }) => {
    if (stage === 'review' && options.ci === 'none' && RED.includes(item) && nth === 1) {
      return { answer: { verdict: 'changes', summary: 'The suite fails.', findings: [], tests: 'failed' } };
    }
    if (stage !== 'implement') return undefined;
    if (FAILING.includes(item)) return { outcome: 'error' };
    if (item === HUNG && nth === 1) return { outcome: 'hang' };
    return RED.includes(item) ? { files: { [`src/${item}.ts`]: 'BROKEN' } } : undefined;
  };
  for (let count = 0; count < 40; count++) made.pool.ready();
  await made.pool.start();
  return made;
}

function expectSettled({ github, cursor, pool }) {
  expect(github.issues('blocked').map(({ number }) => number)).toEqual(FAILING);
  expect(github.issues('done').filter(({ state }) => state === 'CLOSED')).toHaveLength(36);
  expect(github.pulls.map(({ state }) => state)).toEqual(Array(36).fill('MERGED'));
  expect(Object.values(github.commitAt('main').tree).join()).not.toContain('BROKEN');
  expect(FAILING.map((item) => pool.notices(github.issue(item)).length)).toEqual([1, 1, 1, 1]);
  expect(cursor.liveRuns()).toEqual([]);
}

test.each([
  ['no branch protection', {}],
  ['required checks on up-to-date branches', { rules: { requiredChecks: ['test'], strict: true } }],
  ['no CI', { ci: 'none' }],
])(
  'of 40 issues with 4 failing, 1 hung and 2 red, 36 merge under %s',
  async (_, options) => {
    const made = await backlog(options);
    await made.pool.drain({ every: 10, hours: 48 });
    expectSettled(made);
  },
  120_000,
);

test('under required approval it parks at max-open-prs, and merges as approvals come', async () => {
  const made = await backlog({ rules: { approvals: 1 } });
  const { pool, github, cursor } = made;
  const open = () => github.pulls.filter(({ state }) => state === 'OPEN');
  await pool.drain({ every: 10, until: ({ outputs }) => outputs.active === '0' });
  await pool.tick(60);
  expect([open().length, github.pulls.length, cursor.liveRuns().length]).toEqual([20, 20, 0]);
  await pool.drain({
    every: 10,
    until: ({ state }) => {
      for (const { number, reviews } of open()) if (reviews.length === 0) github.approve(number);
      return state === 'stopped';
    },
  });
  expectSettled(made);
}, 120_000);
