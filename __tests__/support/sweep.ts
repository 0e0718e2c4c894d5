import { createWorld, type WorldOptions } from '../world/world.js';
import { Pool } from './pool.js';

export interface Sweep {
  world?: WorldOptions;
  /** Brings a new pool to just before the tick that is to die. */
  prepare(pool: Pool): Promise<unknown>;
  /** Lets the pool recover, and asserts where it ends up. */
  verify(pool: Pool): Promise<unknown>;
}

/** One tick whose process dies with its nth single write. Says whether it got that far. */
export async function crashTick(pool: Pool, writes: number) {
  const { faults } = pool.world;
  faults.crashAfterWrites(writes, () => pool.kill());
  await pool.tick().catch((error) => {
    if (!faults.crashed) throw error;
  });
  const { crashed } = faults;
  faults.clear();
  return crashed;
}

/** Replays a tick in a new world for each write that it makes, dying with that write. Gives the number of writes. */
export async function sweepCrashes({ world: options, prepare, verify }: Sweep) {
  for (let writes = 1; ; writes++) {
    const world = await createWorld(options);
    const pool = new Pool(world);
    try {
      await prepare(pool);
      const crashed = await crashTick(pool, writes);
      const last = JSON.stringify(world.meter.writeLog.at(-1)).slice(0, 200);
      await verify(pool).catch((error) => {
        throw new Error(`After a crash at write ${writes}, ${last}:\n${error.message}`, { cause: error });
      });
      if (!crashed) return writes - 1;
    } finally {
      await world.close();
    }
  }
}
