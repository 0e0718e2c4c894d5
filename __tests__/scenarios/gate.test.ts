import { expect, test } from '@jest/globals';
import { BROKEN, started } from '../support/one-issue.js';
import { newRun } from '../world/github/runs.js';

const SILENT_CI = { files: { '.github/workflows/other.yml': 'on: pull_request' }, ci: 'none' };

test.each([
  ['no check is reported', () => {}],
  ['only a bot status is green', (github, pull) => github.setStatus(pull, { context: 'cla' })],
  ['CI skipped it', (github, pull) => github.setCheck(pull, { conclusion: 'SKIPPED' })],
  ['its checks were cancelled', (github, pull) => github.setCheck(pull, { conclusion: 'CANCELLED' })],
])('cases 14 and 16: nothing merges when %s', async (_, report) => {
  const { pool, github, pull, runs, handsOver } = await started(SILENT_CI);
  await pool.tick(5);
  report(github, pull().number);
  await handsOver('waited over 60 minutes', 35);
  expect([...runs('review'), ...runs('fix')]).toEqual([]);
});

test('case 16: a failed lookup of the checks is not "no CI"', async () => {
  const { world, pool, github, runs, merges } = await started({ ci: 'none' });
  const fault = world.faults.nullField('Commit.statusCheckRollup', { times: Infinity, type: 'FORBIDDEN' });
  for (const minutes of [10, 10]) await pool.tick(minutes);
  expect([github.pulls[0].state, runs('review').length]).toEqual(['OPEN', 0]);
  fault.clear();
  await merges();
});

test('case 16: a red check on an unprotected branch gets a fix, which is given the log', async () => {
  const { runs, merges, github } = await started({ agents: { implement: BROKEN } });
  await merges();
  expect(runs('fix').map(({ prompt }) => prompt)).toEqual([expect.stringContaining('FAIL src/a.ts: found BROKEN')]);
  expect(github.commitAt('main').tree['src/a.ts']).toBe('');
});

test.each([
  ['billing', (github, run) => github.rerun(run), 'before any step ran'],
  ['approval', (github, run) => github.approveRun(run), 'waits for approval'],
])('case 17: CI held by %s is said once, starts nothing and spends no fix', async (fault, release, words) => {
  const { world, pool, github, cursor, pull, merges } = await started({ billingFailure: fault === 'billing' });
  world.clock.advance(5 * 60_000);
  const [run] = github.pulls[0].headCommit.runs;
  if (fault === 'approval') Object.assign(run, { checks: [], status: 'COMPLETED', conclusion: 'ACTION_REQUIRED' });
  const second = pool.ready();
  for (const minutes of [0, 1, 1]) await pool.tick(minutes);
  expect(cursor.runs).toHaveLength(1);
  expect(pool.notices(pool.dashboard).filter((notice) => notice.includes(words))).toHaveLength(1);
  github.settings.billingFailure = false;
  release(github, run);
  await merges(1, second);
  expect(pull().headCommit).toBe(run.commit);
});

test('case 18: red, pending, red, pending, red gets exactly two fixes', async () => {
  const fix = ({ nth }) => ({ files: { 'src/a.ts': `BROKEN ${nth}` } });
  const { runs, handsOver } = await started({ config: 'limits: { fixes: 2 }', agents: { implement: BROKEN, fix } });
  await handsOver('2 fixes have not settled it', 5);
  expect(runs('fix')).toHaveLength(2);
});

test('case 20: a red base pauses merges and costs no fix, and its recovery merges all five', async () => {
  const { pool, github, cursor, merges } = await started({ issues: 5 });
  github.setFile('base.ts', 'BROKEN');
  for (const minutes of [5, 10, 60]) await pool.tick(minutes);
  expect(cursor.runs).toHaveLength(5);
  expect(pool.notices(pool.dashboard).filter((notice) => notice.includes('merges are paused'))).toHaveLength(1);
  github.setFile('base.ts', 'mended');
  await merges(1, 2, 3, 4, 5);
  expect([1, 2, 3, 4, 5].flatMap((item) => pool.record(item).dispatches).map(({ cause }) => cause)).not.toContain(
    'red',
  );
});

test('while the base is red, only a green pull request that contains its head merges', async () => {
  const implement = ({ item }) => (item === 1 ? undefined : { files: { 'base.ts': 'mended' } });
  const { pool, github, pull, merges } = await started({ agents: { implement } });
  await pool.tick(5);
  github.setFile('base.ts', 'BROKEN');
  for (const minutes of [10, 10, 10]) await pool.tick(minutes);
  expect(pull().state).toBe('OPEN');
  const cure = pool.ready();
  await pool.start();
  await merges(1, cure);
  expect(github.commitAt('main').message).toContain('issue 1');
});

test("a base that the pool's own merge broke is seen to be red once after-merge runs CI on it", async () => {
  const outcome = ({ tree }) => ({ conclusion: tree['1.ts'] && tree['2.ts'] ? 'FAILURE' : 'SUCCESS', log: '' });
  const { pool, pull, cursor } = await started({
    issues: 3,
    config: 'review: false\nfollow-ups: off\nafter-merge: [ci.yml]',
    ci: [{ on: ['pull_request', 'push', 'workflow_dispatch'], jobs: [{ outcome }] }],
    agents: { implement: ({ item }) => ({ minutes: item === 3 ? 40 : 5, files: { [`${item}.ts`]: 'new' } }) },
  });
  await pool.tick(20);
  const { statuses } = await pool.tick(40);
  expect([1, 2, 3].map((item) => pull(item).state)).toEqual(['MERGED', 'MERGED', 'OPEN']);
  expect([cursor.runs.length, statuses[0].reason]).toEqual([3, '#7 waits for main to be green.']);
});

test('case 22: one pending pull request holds no other', async () => {
  const { pool, github, pull, until } = await started({ issues: 2 });
  await pool.tick(5);
  github.setStatus(pull().number, { context: 'slow', state: 'PENDING' });
  await until(() => pull(2).state === 'MERGED');
  expect(pull().state).toBe('OPEN');
});

test('the one red check after 130 green ones is found', async () => {
  const jobs = [...Array.from({ length: 130 }, (_, n) => ({ name: `j${n}`, outcome: () => 'SUCCESS' })), {}];
  const { runs, until } = await started({ ci: [{ jobs }], agents: { implement: BROKEN } });
  await until(() => runs('fix').length, 15);
  expect(runs('review')).toEqual([]);
});

test('outside CI alone is waited for, and counts', async () => {
  const { pool, github, pull, runs, merges } = await started({ ci: 'none' });
  github.setStatus('main', { context: 'circle' });
  await pool.tick(5);
  github.setStatus(pull().number, { context: 'cla' });
  await pool.tick(20);
  expect(runs('review')).toEqual([]);
  github.setStatus(pull().number, { context: 'circle' });
  await merges();
});

test('a configured check that was skipped has not passed', async () => {
  const { pool, github, pull, handsOver } = await started({ config: 'required-checks: [e2e]' });
  await pool.tick(5);
  github.setCheck(pull().number, { name: 'e2e', file: 'e2e.yml', conclusion: 'SKIPPED' });
  await handsOver('required e2e', 35);
});

test('a red job stays red when a later run skips it', async () => {
  const outcome = ({ inputs }) => (inputs.edited ? 'SKIPPED' : 'FAILURE');
  const ci = [{ on: ['pull_request'], jobs: [{ name: 'title', outcome: () => 'SUCCESS' }, { outcome }] }];
  const { pool, github, pull, cursor } = await started({ ci });
  await pool.tick(6);
  github.startRun(newRun(pull().headCommit, { event: 'pull_request', inputs: { edited: '1' } }));
  await pool.tick(15);
  expect(cursor.runs.map(({ stage }) => stage)).toEqual(['implement', 'fix']);
});

test('a red base costs no fix, whichever job of a fail-fast matrix fails first', async () => {
  const job = (name, first) => ({ name, outcome: ({ event }) => (event === first ? 'FAILURE' : 'CANCELLED') });
  const { pool, github, runs } = await started({
    ci: [{ jobs: [job('test (20)', 'push'), job('test (22)', 'pull_request')] }],
  });
  github.setFile('base.ts', 'BROKEN');
  const { statuses } = await pool.tick(30);
  expect([runs('fix'), statuses[0].reason]).toEqual([[], '#3 waits for main to be green.']);
});
