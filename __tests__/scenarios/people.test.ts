import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled, fateOf } from '../support/final-state.js';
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
