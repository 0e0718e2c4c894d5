import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled } from '../support/final-state.js';
import { implemented, order } from '../support/queue.js';
import { scenario } from '../support/scenario.js';
import { crashTick } from '../support/sweep.js';

const config = 'review: false\nfollow-ups: off';

async function backlog(issues, more = '') {
  const made = await scenario({ config: `${config}\n${more}` });
  for (let count = 0; count < issues; count++) made.pool.ready();
  return made;
}

test('case 32: a run with no cost is booked at its cap, and $8 starts one such run', async () => {
  const { pool, cursor } = await backlog(5);
  cursor.usage = 'none';
  await pool.start({ 'budget-usd': 8 });
  const { spend, closed } = await pool.drain({ every: 35 });
  expect([implemented(pool), spend.orderUsd, spend.estimated]).toEqual([[1], 5, true]);
  expect(closed).toMatch(/\$3\.00 of \$8\.00/);
});

test.each(['NaN', '-5', '0', 'Infinity'])(
  'case 34: a budget of %s is refused, with nothing written',
  async (amount) => {
    const { pool, world } = await backlog(1);
    await expect(pool.start({ 'budget-usd': amount })).rejects.toThrow(/budget-usd/);
    pool.config = `budget: { per-day-usd: ${amount} }`;
    await expect(pool.start()).rejects.toThrow(/per-day-usd/);
    expect(world.meter.writes).toBe(0);
  },
);

test.each([
  [{ until: '30m', 'max-slots': 1 }, [1], /time ran out/],
  [{ 'max-merges': 2 }, [1, 2], /2 merges/],
  [{ 'only-label': 'Docs' }, [4], /queue is empty/],
])('the bound %j admits no more, and carries the flight to merge', async (bounds, numbers, reason) => {
  const { pool } = await backlog(3);
  pool.ready({ labels: ['docs'] });
  await pool.start(bounds);
  expect((await pool.drain({ every: 35 })).closed).toMatch(reason);
  expect(implemented(pool)).toEqual(numbers);
  expect(numbers.map((number) => pool.record(number).phase)).toEqual(numbers.map(() => 'done'));
});

test("a run is cancelled at its cap, and its issue's cap ends the retries", async () => {
  const { pool, cursor } = await backlog(1, 'budget: { per-issue-usd: 8 }');
  cursor.script = () => ({ outcome: 'spin', usd: 2, pushAt: 'midway' });
  await pool.start();
  await pool.drain({ every: 10 });
  expect(pool.record(1)).toMatchObject({ phase: 'blocked', dispatches: [{ end: { outcome: 'capped' } }] });
  expect(cursor.spentUsd).toBeLessThanOrEqual(6);
  expectSettled(pool);
});

test("the day's cap holds the queue until the spend is a day old", async () => {
  const { pool, cursor } = await backlog(2, 'budget: { per-day-usd: 8 }');
  cursor.script = () => ({ usd: 4 });
  await pool.start();
  expect(await pool.tick(35)).toMatchObject({ state: 'running', closed: expect.stringContaining('24 hours') });
  expect((await pool.tick(23 * 60)).outputs.started).toBe('[]');
  expect((await pool.tick(61)).outputs.started).toBe('[2]');
});

test('the ledger and the totals are the same with the cache and without it', async () => {
  const { pool, github } = await backlog(4);
  const cache = { text: undefined, hits: 0 };
  pool.settings.store = {
    load: async () => {
      cache.hits += cache.text ? 1 : 0;
      return cache.text;
    },
    save: async (text) => void Object.assign(cache, { text }),
  };
  await pool.start({ 'max-slots': 2 });
  for (let count = 0; count < 150; count++) github.comment(4, `Comment ${count}`);
  await pool.tick(35);
  await pool.tick(25);
  const { ledger, spend } = await pool.run('status');
  expect([cache.hits > 0, spend.orderUsd]).toEqual([true, expect.closeTo(1.6)]);
  for (const text of [undefined, '{"broken']) {
    cache.text = text;
    const rebuilt = await pool.run('status');
    expect([rebuilt.ledger, rebuilt.spend]).toEqual([ledger, spend]);
  }
});

test('whatever runs cost and wherever ticks die, the budget is passed only by what ran over a cap unseen', async () => {
  const run = fc.record({
    usd: fc.integer({ min: 1, max: 70 }).map((dimes) => dimes / 10),
    outcome: fc.constantFrom('finish', 'finish', 'error', 'spin'),
  });
  const history = fc.record({
    budget: fc.integer({ min: 10, max: 35 }),
    usage: fc.constantFrom('live', 'lagging', 'at-end', 'none'),
    runs: fc.array(run, { minLength: 6, maxLength: 6 }),
    crashes: fc.array(fc.integer({ min: 1, max: 25 }), { minLength: 6, maxLength: 6 }),
  });
  const property = fc.asyncProperty(history, async ({ budget, usage, runs, crashes }) => {
    const { pool, world, cursor } = await backlog(5);
    pool.config = 'follow-ups: off';
    cursor.usage = usage;
    cursor.script = () => runs[cursor.runs.length % runs.length];
    await order(pool, { 'budget-usd': budget });
    for (const writes of crashes) {
      await crashTick(pool, writes);
      const dispatches = [1, 2, 3, 4, 5].flatMap((number) => pool.record(number)?.dispatches ?? []);
      const committed = dispatches.reduce((sum, { end, capUsd }) => sum + Math.min(end?.usd ?? capUsd, capUsd), 0);
      expect(committed).toBeLessThanOrEqual(budget + 1e-6);
      expect(cursor.runs.length).toBeLessThanOrEqual(dispatches.length);
      world.clock.advance(21 * MINUTE);
    }
  });
  await fc.assert(property, { numRuns: 6 });
}, 120_000);

test('case 34: tokens of a model with no known price are booked at the cap', async () => {
  const { pool, cursor } = await backlog(1, 'stages: { implement: { model: unpriced } }');
  cursor.models.push({ ...cursor.models[0], id: 'unpriced', aliases: [] });
  cursor.usage = 'tokens-only';
  await pool.start();
  await pool.tick(35);
  expect(pool.record(1).dispatches[0]).toMatchObject({ model: 'unpriced', end: { usd: 5, basis: 'cap' } });
});

test.each([0, 12])('under a broken config, a run with watch %i still cancels an agent at its cap', async (watch) => {
  const { pool, world, cursor } = await scenario({ config: 'slots: 1' });
  cursor.script = () => ({ outcome: 'spin', minutes: 10, usd: 2 });
  pool.ready();
  await pool.start();
  pool.config = 'slot: 1';
  // It reaches its $5 after 25 minutes.
  world.clock.advance((26 - watch / 4) * 60_000);
  await expect(pool.run('tick', { watch })).rejects.toThrow('is not a known key');
  expect([cursor.runs[0].status, cursor.runs[0].usd < 5.5]).toEqual(['CANCELLED', true]);

  pool.config = 'slots: 1';
  await pool.tick();
  expect(pool.record(1).dispatches[0].end.outcome).toBe('capped');
});
