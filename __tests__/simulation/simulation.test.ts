import { expect, test } from '@jest/globals';
import { simulate } from './simulation.js';

const SEEDS = Array.from({ length: 5 }, (_, index) => index + 1);

test.each(SEEDS)('every promise holds under the faults of `npm run soak -- --seed %i`', async (seed) => {
  expect((await simulate(seed)).breach).toBeUndefined();
});

test('a seed replays exactly, with its overlapping ticks', async () => {
  const [first, second] = [await simulate(3), await simulate(3)];

  expect(first.faults['overlapping ticks']).toBeGreaterThan(0);
  expect(second).toEqual(first);
});
