import { expect, test } from '@jest/globals';
import { BROKEN, started } from '../support/one-issue.js';

const passed = (pull) => pull.headCommit.runs.some(({ conclusion }) => conclusion === 'SUCCESS');

test.each([
  ['missing, and the agent opens it when asked', ({ nth }) => (nth === 1 ? { pull: 'none' } : { files: {} }), {}],
  ['missing, and the pool opens it', { pull: 'none' }, { actionsMayCreatePulls: true }],
  ['missing, and an App opens it', { pull: 'none' }, { app: true }],
  ['a draft', { pull: 'draft' }, {}],
  ['a draft that CI skipped', { pull: 'draft' }, { ci: [{ skipDrafts: true }] }],
  ['without its closing line', { pull: 'no-closing-line' }, {}],
  ['aimed at another branch', { pull: 'wrong-base' }, {}],
])('a pull request that is %s is tested and merged', async (_, implement, options) => {
  const { github, pull, merges } = await started({ ...options, agents: { implement } });
  await merges();
  expect([github.pulls.length, pull().base, passed(pull())]).toEqual([1, 'main', true]);
});

test('checks that ran against another base do not count', async () => {
  const outcome = ({ tree }) => (tree['old.ts'] && tree['new.ts'] ? 'FAILURE' : 'SUCCESS');
  const agents = { implement: { pull: 'wrong-base', files: { 'new.ts': 'new' } } };
  const { world, github, handsOver } = await started({ ci: [{ jobs: [{ outcome }] }], agents });
  world.clock.advance(6 * 60_000);
  github.setFile('old.ts', 'old');
  await handsOver('fails test');
});

test("the base's commits in a misdirected pull request are not a teammate's push", async () => {
  const { github, merges } = await started({ agents: { implement: { pull: 'wrong-base' } } });
  github.createBranch('elsewhere');
  github.setFile('old.ts', 'old', { by: 'teammate' });
  await merges();
});

test('an agent that pushes to the base is reported', async () => {
  await (await started({ agents: { implement: { pushesToBase: true } } })).handsOver('pushed straight to main');
});

test.each([
  [
    'has the label',
    (github, pull) => github.label(pull, ['blocked']),
    (github, pull) => github.unlabel(pull, ['blocked']),
  ],
  ['was made a draft', (github, pull) => github.markDraft(pull), (github, pull) => github.markReady(pull)],
])('a pull request that %s waits until that is undone', async (words, hold, release) => {
  const { pool, github, pull, until, handsOver } = await started();
  await pool.tick(5);
  hold(github, pull().number);
  await handsOver(words);
  release(github, pull().number);
  await until(() => pull().state === 'MERGED');
});

test('without the right to open a pull request, a person is told why', async () => {
  const { handsOver } = await started({ agents: { implement: { pull: 'none' } } });
  await handsOver('not permitted to create');
});

test.each([
  ['between runs', 0],
  ['during a fix', 10],
])("a teammate's push %s hands the pull request over", async (_, minutes) => {
  const { pool, github, pull, runs, handsOver } = await started({ agents: { implement: BROKEN } });
  await pool.tick(5);
  await pool.tick(minutes);
  github.push(pull().head, { files: { mine: 'mine' }, by: 'teammate' });
  await handsOver('Someone else has pushed');
  expect(runs('fix')).toHaveLength(minutes ? 1 : 0);
  expect(pull().headCommit.tree.mine).toBe('mine');
});

test('a pull request that a person closes stays closed', async () => {
  const { pool, github, pull, handsOver } = await started();
  await pool.tick(5);
  github.closePull(pull().number);
  await handsOver('closed without a merge');
});

test('a blocked issue that is made ready again gets a new round on the same pull request', async () => {
  const agents = {
    implement: ({ nth }) => (nth === 1 ? BROKEN : {}),
    fix: ({ nth }) => (nth === 1 ? { files: {} } : {}),
  };
  const { pool, github, pull, notices, handsOver } = await started({ config: 'limits: { fixes: 1 }', agents });
  await handsOver('1 fix has not settled it');
  github.unlabel(1, ['blocked']);
  github.label(1, ['ready']);
  await pool.start();
  await pool.drain({ every: 10 });
  expect([pull().state, github.pulls.length, notices().length]).toEqual(['MERGED', 1, 1]);
});

test('an agent that pushed to one branch and opened its pull request from another is merged', async () => {
  const { pool, github, cursor, merges } = await started({ config: 'review: false\nfollow-ups: off' });
  cursor.runs[0].agent.branch = 'cursor/first-try';
  github.push('cursor/first-try', { files: { 'a.ts': 'half' }, by: 'cursor[bot]' });
  await pool.tick(2);
  await merges();
  expect(cursor.runs).toHaveLength(1);
});
