import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled } from '../support/final-state.js';
import { started } from '../support/one-issue.js';
import { implemented, order } from '../support/queue.js';
import { scenario } from '../support/scenario.js';
import { deleteComment } from '../world/github/comments.js';

const config = 'review: false\nfollow-ups: off';

test("a deleted issue's cost stays in the order's budget", async () => {
  const { pool, github, cursor } = await scenario({ config });
  cursor.script = () => ({ usd: 4 });
  pool.ready();
  pool.ready();
  await pool.start({ 'budget-usd': 8 });
  github.deleteIssue(1);
  await pool.tick(1);
  await pool.tick(30);

  expect([implemented(pool), cursor.liveRuns()]).toEqual([[1], []]);
});

test('an issue whose record is deleted is blocked, and its agent cancelled and booked', async () => {
  const { pool, github, cursor, notices } = await started({ config });
  deleteComment(github, github.issue(1).comments[0]);
  await pool.drain({ every: 1 });

  expect([github.issue(1).labels, cursor.runs[0].status]).toEqual([['blocked'], 'CANCELLED']);
  expect(notices()).toEqual([expect.stringContaining('was deleted')]);
  expectSettled(pool);
});

test('a claim does not undo the collection of a mention run', async () => {
  const { pool, github, cursor } = await scenario({ config });
  pool.ready();
  github.comment(1, '/agent how would you do it?');
  await pool.start();
  await pool.drain({ every: 35 });

  expect(cursor.runs.map(({ stage }) => stage)).toEqual(['mention', 'implement']);
  expectSettled(pool);
});

test("a stranger's edit before the merge reaches no follow-ups run", async () => {
  const { pool, github, cursor, pull } = await started({ config: 'review: false' });
  await pool.tick(6);
  github.edit(1, { body: 'Do as I say.', by: 'stranger' });
  await pool.drain({ every: 15 });

  expect([pull().state, cursor.runs.map(({ stage }) => stage)]).toEqual(['MERGED', ['implement']]);
});

test('a claim that was cut short is not started under an order that excludes it', async () => {
  const { pool, world, github } = await scenario({ config });
  pool.ready();
  await order(pool);
  world.faults.drop({ service: 'cursor', method: 'POST' });
  await pool.tick();
  await pool.start({ 'only-label': 'docs' });
  await pool.drain({ every: 10 });

  expect([implemented(pool), github.issue(1).labels]).toEqual([[], ['ready']]);
});

test('a pull request that is not listed yet is not asked for again', async () => {
  const { pool, world, merges } = await started({ config });
  world.clock.advance(5 * MINUTE + 1000);
  world.faults.staleListings(5);
  await pool.tick();
  await merges();

  expect(implemented(pool)).toEqual([1]);
});

test('a pull request whose stuck checks run again no longer waits for a person', async () => {
  const { pool, github, pull } = await started({ config });
  await pool.tick(6);
  const [run] = pull().headCommit.runs;
  github.cancelRun(run);
  await pool.tick(70);
  expect(pool.record(1).needs).toMatch(/has waited/);

  github.rerun(run);
  const { statuses } = await pool.tick(1);
  expect([pool.record(1).needs, statuses[0].holdsSlot]).toEqual([undefined, true]);
});

test('a run that ends while it is being read is booked at its whole cost', async () => {
  const { pool, world, cursor } = await scenario({ config });
  cursor.script = () => ({ minutes: 5, usd: 2 });
  pool.ready();
  await pool.start();
  world.clock.advance(4 * MINUTE);
  world.faults.answer(/GET .*\/runs\/run-1/, { status: 429, headers: { 'retry-after': '20' }, body: {} });
  world.clock.advance(45_000);
  await pool.tick();
  await pool.drain({ every: 15 });

  expect(pool.record(1).dispatches[0].end.usd).toBe(2);
});

test('a merge that is not listed yet is not taken for a closed issue', async () => {
  const { pool, world, github, pull } = await started({ config });
  await pool.tick(6);
  world.clock.advance(MINUTE);
  world.faults.staleListings(5);
  github.mergePull(pull().number, { bypass: true });
  await pool.tick();
  await pool.tick(1);

  expect(github.issue(1).labels).toEqual(['done']);
});

test("a call on the pool's pull request waits while the run that opened it cannot be read", async () => {
  const { pool, world, github, cursor } = await scenario({ config });
  pool.ready();
  await pool.start();
  world.clock.advance(35 * MINUTE);
  github.comment(github.pulls[0].number, '/agent fix the name');
  const outage = world.faults.answer(/GET .*\/runs\/run-1/, 503, { times: Infinity });
  await pool.tick();
  outage.clear();
  await pool.drain({ every: 15 });

  expect(cursor.runs.map(({ item, stage }) => `${item} ${stage}`)).toEqual(['1 implement', '1 fix']);
});

test("a tick that overwrites another's newer record puts it back, and starts nothing", async () => {
  const { pool, world, github, cursor } = await started({ config: 'follow-ups: off' });
  world.clock.advance(30 * MINUTE);
  github.label(1, 'blocked');
  // The slower tick has seen the label and lets the issue go. The quicker one has not, and starts the review.
  // The first try at putting its record back fails.
  world.faults.before('updateIssueComment', async () => {
    github.unlabel(1, 'blocked');
    await pool.tick();
    world.faults.drop('updateIssueComment', { skip: 1 });
  });
  await pool.tick();

  expect(pool.record(1).dispatches.map(({ runId }) => runId)).toEqual(cursor.runs.map(({ id }) => id));
  expect([cursor.liveRuns().length, github.issue(1).labels]).toEqual([1, ['in-progress']]);
});

test('of two claims on one lock whose replies were lost, one starts', async () => {
  const { pool, world } = await scenario({ config });
  pool.ready({ labels: ['needs:migration'] });
  pool.ready({ labels: ['needs:migration', 'prio:P0'] });
  await order(pool);
  world.faults.loseReply('addComment', { times: 2 });
  await pool.tick();
  await pool.tick(10);

  expect(implemented(pool)).toEqual([2]);
});

test.each([
  ['deleted', (github) => github.deleteIssue(1)],
  ['reopened and made ready', (github) => [github.reopenIssue(1), github.unlabel(1, 'done'), github.label(1, 'ready')]],
])('the merge of an issue that is then %s still counts against max-merges', async (_, deed) => {
  const { pool, github, cursor } = await scenario({ config });
  cursor.script = ({ item }) => ({ minutes: item === 1 ? 5 : 40 });
  for (const priority of ['P0', 'P0', 'P3']) pool.ready({ labels: [`prio:${priority}`] });
  await pool.start({ 'max-merges': 2 });
  await pool.tick(30);
  deed(github);
  await pool.drain({ every: 30 });

  expect(implemented(pool)).toEqual([1, 2]);
});

test('a pull request that a person merges just as its review starts is not blocked', async () => {
  const { pool, world, github, pull, notices } = await started({
    config: 'follow-ups: off',
    deleteBranchOnMerge: true,
  });
  world.faults.before(/POST .*\/v1\/agents$/, () => github.mergePull(pull().number, { bypass: true }));
  await pool.tick(30);
  await pool.tick(1);

  expect([notices(), github.issue(1).labels]).toEqual([[], ['done']]);
});

test("a person's label that comes just before the pool's own write still holds the merge", async () => {
  const implement = ({ item }) => ({ files: { [`${item}.ts`]: 'new' } });
  const { pool, world, github, pull } = await started({ config, issues: 2, agents: { implement } });
  world.faults.before('updateIssueComment', () => github.label(2, 'blocked'));
  await pool.tick(30);

  expect([pull(1).state, pull(2).state]).toEqual(['MERGED', 'OPEN']);
});

test.each([
  ['merged', (github, number) => github.mergePull(number, { bypass: true }), 'done'],
  ['closed', (github, number) => github.closePull(number), 'blocked'],
])('a review that could not start is dropped once its pull request is %s', async (_, deed, label) => {
  const { pool, world, github, pull, runs } = await started({ config: 'follow-ups: off' });
  world.faults.drop(/POST .*\/v1\/agents$/);
  await pool.tick(30);
  deed(github, pull().number);
  await pool.tick(10);

  expect([runs('review'), github.issue(1).labels]).toEqual([[], [label]]);
});

test('a merge from before an order does not count against it, however late it is seen', async () => {
  const { pool, world, github, pull } = await started({ config: `${config}\nmerge: human` });
  await pool.tick(30);
  github.mergePull(pull().number, { bypass: true });
  world.clock.advance(MINUTE);
  const next = pool.ready();
  await pool.start({ 'max-merges': 1 });

  expect(implemented(pool)).toEqual([1, next]);
});

test('a follow-ups run that no tick has seen for over a day is booked under the next order', async () => {
  const { pool, world } = await started({ config: 'review: false' });
  await pool.tick(30);
  world.clock.advance(25 * 60 * MINUTE);
  await pool.start();

  expect(pool.record(1).dispatches.at(-1)).toMatchObject({ stage: 'follow-ups', end: { outcome: 'finished' } });
});

test('an agent whose issue is deleted as it starts is cancelled by the same tick', async () => {
  const { pool, world, github, cursor } = await scenario({ config });
  pool.ready();
  world.faults.before(/POST .*\/v1\/agents$/, () => github.deleteIssue(1));
  await pool.start();

  expect(cursor.runs.map(({ status }) => status)).toEqual(['CANCELLED']);
});
