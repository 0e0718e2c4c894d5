import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled, fateOf } from '../support/final-state.js';
import { holdOn, implemented, order } from '../support/queue.js';
import { scenario } from '../support/scenario.js';

const CREATE = { service: 'cursor', method: 'POST', path: /agents$/ };
const config = 'review: false\nfollow-ups: off';

test.each([500, undefined])('case 2: an agent whose creation is answered with %s is adopted', async (status) => {
  const { pool, world } = await scenario({ config });
  pool.ready();
  const fault = world.faults.loseReply(CREATE, { status });
  await pool.start();
  await pool.drain({ every: 35 });
  expect([fault.hits, implemented(pool), pool.record(1).phase]).toEqual([1, [1], 'done']);
  expectSettled(pool);
});

test('a start that cannot be confirmed keeps its claim, and a run that cannot be read keeps its slot', async () => {
  const { pool, world } = await scenario({ config });
  pool.ready();
  world.faults.loseReply(CREATE);
  world.faults.answer({ service: 'cursor', method: 'GET', path: /agents\/./ }, 503, { times: Infinity });
  await pool.start();
  expect([implemented(pool), pool.record(1).dispatches.length]).toEqual([[1], 1]);
  world.faults.clear();
  await pool.tick(10);
  world.faults.answer('cursor', 503, { times: Infinity });
  expect((await pool.tick(1)).outputs.active).toBe('1');
  expect(pool.record(1).dispatches.map(({ end }) => end)).toEqual([undefined]);
});

test('a request that hangs is given up, and its agent is adopted', async () => {
  const { pool, world } = await scenario({ config });
  pool.ready();
  await order(pool);
  world.faults.hang(CREATE, { applied: true });
  await pool.run('tick', {}, { transport: { ...pool.session().settings.transport, timeoutMs: 1000 } });
  await pool.drain({ every: 35 });
  expect([implemented(pool), pool.record(1).phase]).toEqual([[1], 'done']);
}, 30_000);

test('case 3: two ticks at once make one agent, one record and one pull request', async () => {
  const { pool, github } = await scenario({ config });
  pool.ready();
  await order(pool);
  await Promise.all([pool.tick(), pool.tick()]);
  await pool.drain({ every: 35 });
  expect([implemented(pool), github.pulls.length]).toEqual([[1], 1]);
  expectSettled(pool);
});

test("GitHub's rate limit holds a claim without making the run red", async () => {
  const { pool, world } = await scenario({ config });
  pool.ready();
  await order(pool);
  world.faults.rateLimited('addComment', { times: Infinity });
  expect(await pool.tick()).toMatchObject({
    state: 'running',
    errors: [],
    warnings: [expect.stringContaining('limit')],
  });
  expect(implemented(pool)).toEqual([]);
  world.faults.clear();
  expect((await pool.tick(60)).outputs.started).toBe('[1]');
});

test('case 4: when a person claims the first issue after the listing, the next takes the slot', async () => {
  const { pool, world, github } = await scenario({ config });
  pool.ready();
  pool.ready();
  await order(pool, { 'max-slots': 1 });
  const fault = world.faults.before(/Detail/, () => github.label(1, 'in-progress', { by: 'teammate' }));
  await pool.tick();
  expect([fault.hits, implemented(pool), github.issue(1).comments]).toEqual([1, [2], []]);
});

test('case 5: stale listings repeat nothing and pass no slot', async () => {
  const { pool, world } = await scenario({ config });
  for (let count = 0; count < 4; count++) pool.ready();
  await order(pool, { 'max-slots': 2 });
  await pool.tick(1);
  world.faults.staleListings(5);
  world.clock.advance(2000);
  await pool.tick();
  expect(implemented(pool)).toEqual([1, 2]);
  await pool.drain({ every: 35 });
  expect(implemented(pool)).toEqual([1, 2, 3, 4]);
  expectSettled(pool);
});

test('case 6: a failed issue gets one more try, and then needs an edit', async () => {
  const { pool, github, cursor } = await scenario({ config });
  cursor.script = ({ nth }) => (nth < 3 ? { outcome: 'error' } : {});
  pool.ready();
  for (let round = 0; round < 3; round++) {
    await pool.start();
    await pool.drain({ every: 35 });
    github.unlabel(1, 'blocked');
    github.label(1, 'ready');
  }
  expect(implemented(pool)).toEqual([1, 1]);
  expect(await holdOn(pool, 1)).toMatch(/failed 2 times/);
  github.edit(1, { body: 'More to go on.' });
  await pool.start();
  await pool.drain({ every: 35 });
  expect(pool.record(1).phase).toBe('done');
  expectSettled(pool);
});

test.each([true, false])('case 7: a merged issue is closed and booked (GitHub closes it: %s)', async (closes) => {
  const { pool, github, world } = await scenario({ config, actionsMergesCloseIssues: closes });
  pool.ready();
  await pool.start();
  world.clock.advance(35 * MINUTE);
  if (closes) github.mergePull(github.pulls[0].number);
  const { outputs } = await pool.drain();
  expect(fateOf(pool, 1)).toMatchObject({ state: 'CLOSED', labels: ['done'], runs: ['implement'] });
  expect(outputs['spent-usd']).toBe('0.40');
  expectSettled(pool);
});

test.each(['401', 'partial data'])('case 11: a listing with %s starts nothing and stops nothing', async (kind) => {
  const { pool, world } = await scenario({ config });
  pool.ready();
  await order(pool);
  if (kind === '401') world.faults.answer(/Backlog/, 401, { times: Infinity });
  else world.faults.nullField('Issue.labels', { times: Infinity });
  const errors = await pool.tick().then(
    (report) => report.errors,
    (error) => [error.message],
  );
  expect([errors.length > 0, implemented(pool)]).toEqual([true, []]);
  world.faults.clear();
  expect((await pool.tick(1)).outputs).toMatchObject({ state: 'running', started: '[1]' });
});
