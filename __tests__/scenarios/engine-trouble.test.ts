import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled, fateOf } from '../support/final-state.js';
import { scenario } from '../support/scenario.js';

const config = 'review: false\nfollow-ups: off';

test.each([
  ['full', ({ cursor }) => Object.assign(cursor, { maxConcurrent: 0 })],
  ['out of credit', ({ cursor }) => Object.assign(cursor, { outOfCredit: true })],
  ['down', ({ faults }) => faults.answer('cursor', 503, { times: Infinity })],
])('case 13: while Cursor is %s no issue pays, one notice is posted, and the pool recovers', async (_, spoil) => {
  const { pool, world, github, cursor } = await scenario({ config });
  pool.ready();
  pool.ready();
  spoil(world);
  await pool.start();
  for (let ticks = 0; ticks < 6; ticks++) expect((await pool.tick(10)).state).toBe('running');
  expect(pool.notices(pool.dashboard)).toHaveLength(1);
  world.faults.clear();
  Object.assign(cursor, { maxConcurrent: Infinity, outOfCredit: false });
  await pool.drain({ every: 35 });
  for (const number of [1, 2]) {
    expect(fateOf(pool, number)).toMatchObject({ labels: ['done'], runs: ['implement'] });
    expect(github.issue(number).comments).toHaveLength(1);
  }
  expectSettled(pool);
});

test('a refused key pauses the engine for 8, 16, then 30 minutes, and is told once', async () => {
  const { pool, world } = await scenario({ config });
  pool.ready();
  pool.settings.cursorApiKey = 'key_revoked';
  await pool.start();
  await pool.tick(1);
  const pauses = [1];
  for (let round = 0; round < 4; round++) {
    const { troubles, at } = await pool.tick(pauses.at(-1));
    pauses.push(Math.round((troubles.cursor.until - at) / MINUTE));
  }
  expect(pauses).toEqual([1, 8, 16, 30, 30]);
  for (let count = 0; count < 40; count++) world.github.comment(pool.dashboard.number, 'Me too', { by: 'stranger' });
  pool.settings = {};
  world.meter.reset();
  await pool.tick(10);
  expect(world.meter.totals('cursor').requests).toBe(0);
  expect(await pool.tick(20)).toMatchObject({ outputs: { started: '[1]' }, errors: [] });
  expect(pool.notices(pool.dashboard)).toHaveLength(1);
});

test('case 33: after three failed issues one agent probes, until one succeeds', async () => {
  const { pool, cursor, github } = await scenario({ config });
  cursor.script = () => ({ outcome: 'error', minutes: 5 });
  for (let count = 0; count < 8; count++) pool.ready();
  await pool.start({ 'max-slots': 3 });
  for (let ticks = 0; ticks < 6; ticks++) {
    await pool.tick(10);
    expect(cursor.liveRuns().length).toBeLessThanOrEqual(1);
  }
  expect([cursor.runs.length > 3, github.issues('blocked')]).toEqual([true, []]);
  cursor.script = () => undefined;
  await pool.drain({ every: 35 });
  expect([github.issues('done').length, pool.notices(pool.dashboard).length]).toEqual([8, 1]);
  expectSettled(pool);
}, 30_000);
