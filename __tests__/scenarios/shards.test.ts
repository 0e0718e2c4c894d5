import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { parseInputs } from '../../src/config/inputs.js';
import { liveDispatch } from '../../src/model/record.js';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled } from '../support/final-state.js';
import { implemented, order } from '../support/queue.js';
import { scenario } from '../support/scenario.js';
import { readText } from '../workflow/documented.js';

const CONFIG = 'review: false\nfollow-ups: off\nslots: 4\nstages: { implement: { budget-usd: 1 } }\n';
const LOCK = '---\nserializes: [db]\n---';
const SLOW = 60_000;

/** Ready issues under an order. `peak` has the most that any request found in flight, locked or committed. */
async function sharded(issues, inputs = {}, locked = 0) {
  const made = await scenario({ config: CONFIG });
  const { pool, world, cursor } = made;
  const numbers = Array.from({ length: issues }, (_, nth) => pool.ready({ body: nth < locked ? LOCK : '' }));
  cursor.script = () => ({ usd: 0.9 });
  await order(pool, inputs);
  const peak = { slots: 0, locks: 0, usd: 0 };
  const measure = () => {
    const records = numbers.flatMap((number) => pool.record(number) ?? []);
    const flying = records.filter(({ phase }) => phase === 'working' || phase === 'gate');
    const usd = records
      .flatMap(({ dispatches }) => dispatches)
      .reduce((sum, run) => sum + (run.end?.usd ?? run.capUsd), 0);
    peak.slots = Math.max(peak.slots, flying.length, records.filter(liveDispatch).length);
    peak.locks = Math.max(peak.locks, flying.filter(({ locks }) => locks.includes('db')).length);
    peak.usd = Math.max(peak.usd, usd);
  };
  world.faults.before({ writes: true }, measure, { times: Infinity });
  return { ...made, numbers, peak };
}

/** All the shards tick at the same time, with their requests interleaved. Gives shard 1's report. */
async function round(pool, count, shards = Array.from({ length: count }, (_, nth) => nth + 1)) {
  pool.world.clock.advance(35 * MINUTE);
  const reports = await Promise.all(shards.map((index) => pool.run('tick', { shard: `${index}/${count}` })));
  expect(reports.flatMap(({ errors }) => errors)).toEqual([]);
  return reports[0];
}

async function drain(pool, count) {
  for (let rounds = 0; rounds < 20; rounds++) {
    const report = await round(pool, count);
    if (report.state === 'stopped') return report;
  }
  throw new Error(`The order has not ended. The log ends:\n${pool.log.slice(-20).join('\n')}`);
}

const merged = (github) => github.pulls.filter(({ state }) => state === 'MERGED').length;

test(
  'four shards at once drain a backlog within the slots, and share no item and no lock',
  async () => {
    const { pool, github, numbers, peak } = await sharded(6, {}, 2);
    expect((await drain(pool, 4)).orders.order.ended).toBe('The queue is empty.');
    expect([implemented(pool), merged(github), peak.locks]).toEqual([numbers, 6, 1]);
    expect(peak.slots).toBeGreaterThan(2);
    expect(peak.slots).toBeLessThanOrEqual(4);
    expect(numbers.map((number) => github.issue(number).labels)).toEqual(numbers.map(() => ['done']));
    expectSettled(pool);
  },
  SLOW,
);

test(
  'only shard 1 merges and writes the dashboard, and labels show who holds an issue',
  async () => {
    const { pool, github } = await sharded(6);
    const page = pool.dashboard.body;
    await round(pool, 2, [2]);
    await round(pool, 2, [2]);
    const held = github.issues('by:2');
    expect(held.map(({ labels }) => labels.toSorted())).toEqual(
      Array(2).fill([expect.stringMatching(/^batch:[\da-f]{8}$/), 'by:2', 'in-progress']),
    );
    expect([merged(github), pool.dashboard.body]).toEqual([0, page]);

    github.comment(held[0].number, '/agent is this safe?');
    await round(pool, 2, [1]);
    expect(held.map(({ number }) => github.pull(pool.record(number).pull).state)).toEqual(['OPEN', 'MERGED']);
    expect(pool.dashboard.body).not.toBe(page);
  },
  SLOW,
);

test(
  'four shards at once never pass the budget, and the order ends saying that it is spent',
  async () => {
    const { pool, github, peak } = await sharded(10, { 'budget-usd': 8 });
    expect((await drain(pool, 4)).orders.order.ended).toContain('budget');
    expect(peak.usd).toBeLessThanOrEqual(8);
    expect(merged(github)).toBe(implemented(pool).length);
    expect(merged(github)).toBeGreaterThan(4);
    expectSettled(pool);
  },
  SLOW,
);

test(
  'four shards make exactly max-merges merges',
  async () => {
    const { pool, github } = await sharded(5, { 'max-merges': 2 });
    expect((await drain(pool, 4)).orders.order.ended).toContain('2 merges');
    expect([merged(github), implemented(pool).length]).toEqual([2, 2]);
  },
  SLOW,
);

test(
  'going from 4 shards to 2, 3 and 1 in mid-run doubles and loses nothing',
  async () => {
    const { pool, github, numbers, peak } = await sharded(6);
    for (const count of [4, 2, 3]) await round(pool, count);
    await drain(pool, 1);
    expect([implemented(pool), merged(github), peak.slots]).toEqual([numbers, 6, 4]);
    expect(numbers.map((number) => github.issue(number).labels)).toEqual(numbers.map(() => ['done']));
    expectSettled(pool);
  },
  SLOW,
);

test(
  'in a matrix, a shard relays once if it has work, shard 1 if any has, and an idle one never',
  async () => {
    const { pool, github, numbers } = await sharded(1);
    await round(pool, 4);
    const owner = github.issue(numbers[0]).labels.find((label) => label.startsWith('by:'));
    const relayed = [];
    for (const index of [1, 2, 3, 4]) {
      const before = github.dispatches('agent-pool.yml').length;
      await pool.run('tick', { shard: `${index}/4`, watch: 1 });
      relayed.push(github.dispatches('agent-pool.yml').length - before);
    }
    expect(relayed).toEqual([1, 2, 3, 4].map((index) => Number(index === 1 || owner === `by:${index}`)));
  },
  SLOW,
);

const shardOf = (shard, action = 'tick') => parseInputs((name) => ({ action, shard })[name] ?? '', 0).shard;

test('four shards with slots to spare each reserve only their share of the budget', async () => {
  const { pool, peak } = await sharded(12, { 'budget-usd': 8, 'max-slots': 20 });
  await round(pool, 4);
  expect(peak.usd).toBeGreaterThan(4);
  expect(peak.usd).toBeLessThanOrEqual(8);
});

test('the shard input reaches the bundle, however it is spelled', () => {
  const { inputs, runs } = parse(readText('action.yml'));
  expect(runs.steps[0].env.INPUT_SHARD).toMatch(/^\$\{\{ inputs\.shard \}\}$/);
  expect(inputs).toHaveProperty('shard');
  for (const text of ['2/4', ' 2 / 4\r\n', '2 of 4', '2 OF 4']) expect(shardOf(text)).toEqual({ index: 2, count: 4 });
});

test.each(['0/4', '5/4', '2', '1/21', '/4'])(
  'the shard %s is refused, and does not keep a stop from working',
  (text) => {
    expect(() => shardOf(text)).toThrow('such as 2/4');
    expect(shardOf(text, 'stop')).toBeUndefined();
  },
);
