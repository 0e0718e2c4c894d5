import { afterEach } from '@jest/globals';
import { createWorld, type World, type WorldOptions } from '../world/world.js';
import { Pool } from './pool.js';

const worlds: World[] = [];
afterEach(() => Promise.all(worlds.splice(0).map((world) => world.close())));

/** A world of its own for one test, and a pool in it. */
export async function scenario({ config, ...options }: WorldOptions & { config?: string } = {}) {
  const world = await createWorld(options);
  worlds.push(world);
  const pool = new Pool(world);
  pool.config = config;
  return { world, pool, github: world.github, cursor: world.cursor };
}
