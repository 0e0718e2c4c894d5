import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled, fateOf } from '../support/final-state.js';
import { started } from '../support/one-issue.js';
import { implemented } from '../support/queue.js';
import { scenario } from '../support/scenario.js';

async function atWork() {
  const made = await scenario({ config: 'review: false\nfollow-ups: off' });
  made.pool.ready();
  made.pool.ready();
  await made.pool.start({ 'max-slots': 1 });
  made.world.clock.advance(10 * MINUTE);
  return made;
}

test.each([
  ['closes it', (github) => github.closeIssue(1), []],
  ['blocks it', (github) => github.label(1, 'blocked'), ['blocked']],
  ['adds a human label', (github) => github.label(1, 'needs:consent'), ['needs:consent', 'ready']],
  ['takes its label off', (github) => github.unlabel(1, 'in-progress'), []],
])('when a person %s, its agent is cancelled and the slot goes on', async (_, act, labels) => {
  const { pool, github, cursor } = await atWork();
  act(github);
  await pool.tick();
  await pool.drain({ every: 35 });
  expect(cursor.runsFor(1).map(({ status }) => status)).toEqual(['CANCELLED']);
  expect([fateOf(pool, 1).labels, pool.record(2).phase]).toEqual([labels, 'done']);
  expectSettled(pool);
});

test('the agent of a deleted issue is cancelled', async () => {
  const { pool, github, cursor } = await atWork();
  github.deleteIssue(1);
  await pool.tick();
  expect(cursor.liveRuns().map(({ item }) => item)).toEqual([2]);
});

test('flipping a running issue back to ready doubles no agent', async () => {
  const { pool, github } = await atWork();
  github.unlabel(1, 'in-progress');
  github.label(1, 'ready');
  await pool.tick();
  await pool.drain({ every: 35 });
  expect(implemented(pool)).toEqual([1, 2]);
  expectSettled(pool);
});

test('a deleted agent holds no slot', async () => {
  const { pool, cursor } = await atWork();
  cursor.deleteAgent(cursor.agentFor(1));
  await pool.drain({ every: 35 });
  expect(pool.record(1).dispatches[0].end.outcome).toBe('deleted');
  expect(pool.record(2).phase).toBe('done');
  expectSettled(pool);
});

test("a person's own run on the agent is left alone, and nothing merges under it", async () => {
  const { pool, world, cursor } = await atWork();
  world.clock.advance(11 * MINUTE);
  const run = cursor.continueAgent(cursor.agentFor(1), { minutes: 600 });
  await pool.drain({ every: 35 });
  expect([run.status, run.agent.archived]).toEqual(['RUNNING', false]);
  expect([fateOf(pool, 1).labels, pool.record(2).phase]).toEqual([['blocked'], 'done']);
});

test('a pull request that is closed unmerged blocks its issue and frees the slot', async () => {
  const { pool, github } = await atWork();
  await pool.tick(12);
  github.closePull(github.pulls[0].number);
  expect((await pool.tick(1)).outputs).toMatchObject({ blocked: '[1]', started: '[2]' });
});

test('a label that is deleted in mid-flight is made again for the next issue', async () => {
  const { pool, github } = await atWork();
  github.deleteLabel('in-progress');
  await pool.drain({ every: 35 });
  expect(fateOf(pool, 2).labels).toEqual(['done']);
  expectSettled(pool);
});

test.each([
  ['done', 'finish'],
  ['blocked', 'error'],
])('a question does not take back a %s issue that a person has taken up', async (label, outcome) => {
  const { pool, world, github } = await started({
    config: 'review: false\nfollow-ups: off',
    agents: { implement: { outcome } },
  });
  await pool.tick(30);
  world.clock.advance(60_000);
  if (label === 'done') github.reopenIssue(1);
  github.unlabel(1, label);
  github.label(1, 'in-progress');
  world.clock.advance(60_000);
  github.comment(1, '/agent why did this not work?');
  await pool.start();
  await pool.tick(30);
  expect(github.issue(1)).toMatchObject({ state: 'OPEN', labels: ['in-progress'] });
  expect(pool.record(1).dispatches.at(-1)).toMatchObject({ stage: 'mention', end: { outcome: 'finished' } });
});

test.each(['in-progress', 'blocked'])(
  'three failures do not requeue the one that a person has labelled %s',
  async (label) => {
    const implement = ({ item }) => ({ outcome: 'error', minutes: item === 1 ? 5 : 20 });
    const { pool, github } = await started({ issues: 3, agents: { implement } });
    await pool.tick(label === 'blocked' ? 4 : 6);
    github.unlabel(1, 'blocked');
    github.label(1, label);
    await pool.tick(2);
    await pool.tick(20);
    expect([1, 2, 3].map((item) => github.issue(item).labels)).toEqual([[label], ['ready'], ['ready']]);
  },
);

test('an issue that is reopened and made ready before the pool has seen its merge is implemented again', async () => {
  const { pool, world, github, pull, runs } = await started();
  await pool.tick(6);
  github.label(1, 'blocked');
  await pool.tick(1);
  github.mergePull(pull().number, { bypass: true });
  world.clock.advance(60_000);
  github.reopenIssue(1);
  github.unlabel(1, 'blocked');
  github.label(1, 'ready');
  await pool.start();
  expect([github.issue(1).state, runs('implement').length]).toEqual(['OPEN', 2]);
});
