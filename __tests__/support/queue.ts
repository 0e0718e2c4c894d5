import type { Pool } from './pool.js';

/** Stores a `start` and leaves the work to a later tick. */
export function order(pool: Pool, inputs: Record<string, unknown> = {}) {
  return pool.start({ watch: 12, ...inputs });
}

/** The issues that an implementation was started for, once for each run. */
export function implemented(pool: Pool) {
  return pool.world.cursor.runs
    .filter(({ stage }) => stage === 'implement')
    .map(({ item }) => item)
    .sort((a, b) => a - b);
}

/** Why `status` says that a ready issue waits. */
export async function holdOn(pool: Pool, number: number) {
  const { queue } = await pool.run('status');
  return queue?.waits.find((line) => line.number === number)?.reason;
}
