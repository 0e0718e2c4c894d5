import { expect, test } from '@jest/globals';
import { why } from '../../src/cli/commands.js';
import { scenario } from '../support/scenario.js';

/** One issue holds the only slot, and two wait behind it. */
async function fullPool() {
  const made = await scenario();
  const { world, pool } = made;
  const [running, waiting, leaving] = [pool.ready(), pool.ready(), pool.ready()];
  await pool.start({ 'max-slots': 1 });
  world.meter.reset();
  const readBacklog = () => world.meter.log.some(({ operation }) => operation?.includes('Backlog'));
  return { ...made, running, waiting, leaving, readBacklog };
}

test.each([
  ['stop', 'draining'],
  ['pause', 'paused'],
  ['resume', 'running'],
])("%s reports the dashboard's queue, and does not read the backlog", async (action, state) => {
  const { pool, readBacklog } = await fullPool();
  const report = await pool.run(action, { watch: 12 });
  expect(report).toMatchObject({ state, errors: [], queue: { queued: 2 } });
  expect(readBacklog()).toBe(false);
});

test('why reads the backlog only for an issue that may be in the queue', async () => {
  const { pool, github, running, waiting, leaving, readBacklog } = await fullPool();
  const stateOf = async (number: number) => (await why(pool.session(), number)).json[0].state;
  github.closeIssue(leaving);
  const idea = github.createIssue({ title: 'An idea' }).number;

  expect(await Promise.all([running, leaving, idea, 99].map(stateOf))).toEqual([
    'in-flight',
    'closed',
    'not-labelled',
    'missing',
  ]);
  expect(readBacklog()).toBe(false);

  const summoned = github.createIssue({ body: '/agent please do this' }).number;
  expect(await Promise.all([waiting, summoned].map(stateOf))).toEqual(['queued', 'queued']);
  expect(readBacklog()).toBe(true);
});
