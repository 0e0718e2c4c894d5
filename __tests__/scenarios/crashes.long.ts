import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled, fateOf } from '../support/final-state.js';
import { order } from '../support/queue.js';
import { sweepCrashes } from '../support/sweep.js';

const QUICK = 'review: false\nfollow-ups: off';
const MERGED = { state: 'CLOSED', labels: ['done'], runs: ['implement'], notices: 0 };

test('case 1: a tick that fills may die after any write', async () => {
  const writes = await sweepCrashes({
    async prepare(pool) {
      pool.config = QUICK;
      pool.ready();
      pool.ready();
      await order(pool);
    },
    async verify(pool) {
      await pool.drain({ every: 35 });
      expectSettled(pool);
      expect([1, 2].map((number) => fateOf(pool, number))).toEqual([MERGED, MERGED]);
    },
  });
  expect(writes).toBeGreaterThanOrEqual(10);
}, 120_000);

test('case 1: a tick that merges, blocks, requeues and lets go may die after any write', async () => {
  const writes = await sweepCrashes({
    world: { actionsMergesCloseIssues: false },
    async prepare(pool) {
      pool.config = QUICK;
      pool.world.cursor.script = ({ item, nth }) =>
        item === 2 ? { outcome: 'error' } : item > 2 && nth === 1 ? { outcome: 'hang' } : {};
      for (let count = 0; count < 4; count++) pool.ready();
      await pool.start();
      pool.world.clock.advance(181 * MINUTE);
      pool.world.github.label(4, 'blocked', { by: 'teammate' });
    },
    async verify(pool) {
      await pool.drain({ every: 35 });
      expectSettled(pool);
      expect([1, 2, 3, 4].map((number) => fateOf(pool, number))).toEqual([
        MERGED,
        { state: 'OPEN', labels: ['blocked'], runs: ['implement'], notices: 1 },
        { ...MERGED, runs: ['implement', 'implement'] },
        { state: 'OPEN', labels: ['blocked'], runs: ['implement'], notices: 0 },
      ]);
    },
  });
  expect(writes).toBeGreaterThanOrEqual(20);
}, 120_000);
