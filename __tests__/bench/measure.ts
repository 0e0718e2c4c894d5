import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MINUTE } from '../../src/model/time.js';
import { commandOf, storeCommand } from '../../src/tick/commands.js';
import { Pool } from '../support/pool.js';
import { runAction, runNode } from '../support/process.js';
import { createWorld, type World, type WorldOptions } from '../world/world.js';

export const CONFIG = 'review: false\nfollow-ups: off\nbudget: { per-day-usd: 2000 }\n';
export const LATENCY_MS = 100;

/** `cached` is a new process that finds the index in the cache. `next` is a later tick of one process. */
export type Mode = 'cold' | 'cached' | 'next';

export interface Workload {
  /** Fills the repository, and returns the issues that may run, in their turn. */
  seed(world: World): number[];
  /** The slots of the order that is running beforehand. Without it, a warm tick follows an order of one slot. */
  running?: number;
  /** Brings the pool to where it is before the change. `tick` is a run of the bundle. */
  prepare?(world: World, tick: () => Promise<unknown>): Promise<void>;
  /** What happens just before the measured tick. */
  change?(pool: Pool, running: number): unknown;
  /** How many issues the measured tick must start. */
  starts: number;
  latencyMs?: number;
}

export async function order(pool: Pool, slots: number): Promise<void> {
  const session = pool.session();
  await storeCommand(session, commandOf(session, 'start', { slots }));
}

/** A world and a folder that last as long as the work. */
export async function inWorld<T>(
  work: (world: World, folder: string) => Promise<T>,
  options?: WorldOptions,
): Promise<T> {
  const [world, folder] = await Promise.all([createWorld(options), mkdtemp(join(tmpdir(), 'agent-pool-bench-'))]);
  try {
    return await work(world, folder);
  } finally {
    await Promise.all([world.close(), rm(folder, { recursive: true })]);
  }
}

/** Measures one tick of the bundle, and throws unless exactly the right issues have run. */
export function measureTick(workload: Workload, mode: Mode) {
  return inWorld(async (world, folder) => {
    const pool = new Pool(world);
    const turn = workload.seed(world);
    const earlier = workload.running ?? (mode === 'cold' ? 0 : 1);
    const env = { ...world.cache.env, RUNNER_TEMP: folder };
    const tick = async (inputs = {}, options = {}) => {
      const { code, stdout, stderr } = await runAction(world, { config: CONFIG, ...inputs }, { env, ...options });
      assert.equal(code, 0, stdout + stderr);
    };
    if (earlier > 0) await order(pool, earlier);
    // A run that makes the first start has the index in memory from then on.
    if (earlier > 0 && (mode !== 'next' || workload.running)) await tick();
    const isEmptied = mode === 'cached' && !workload.running;
    if (isEmptied) {
      world.github.closeIssue(turn[0], { reason: 'NOT_PLANNED' });
      await pool.run('stop');
      await tick();
    }
    await workload.prepare?.(world, tick);
    world.clock.advance(3 * MINUTE);
    if (mode === 'cold') world.cache.clear();

    const watch = new Stopwatch(world, workload.latencyMs ?? LATENCY_MS);
    const begin = async () => {
      await workload.change?.(pool, isEmptied ? 0 : earlier);
      watch.start();
    };
    let sleeps = 0;
    const sleep = async (ms: number) => {
      if (++sleeps === 2 && mode === 'next') watch.stop();
      await world.clock.sleep(ms);
      if (sleeps === 1 && mode === 'next') await begin();
    };
    if (mode !== 'next') await begin();
    await tick({ watch: mode === 'next' ? 2 : 0 }, { env: { ...env, ...usageEnv(folder) }, sleep });
    if (mode !== 'next') watch.stop();

    assert.ok(mode !== 'next' || sleeps >= 2, 'The run ended before its second tick.');
    assert.deepEqual(watch.ran.toSorted(), turn.slice(0, earlier + workload.starts).sort(), 'The wrong issues ran.');
    const usages = await readUsage(folder);
    const [before, after] = mode === 'next' ? usages : [{ cpu: 0 }, usages.at(-1)];
    return { ...watch.counts, cpu: after.cpu - before.cpu, megabytes: after.megabytes };
  });
}

export type Figures = Awaited<ReturnType<typeof measureTick>>;

/** Of a Node that runs nothing, with the same preloads. */
export function bareCpu(): Promise<number> {
  return inWorld(async (world, folder) => {
    await runNode(world, ['--eval', ''], { env: usageEnv(folder) });
    return (await readUsage(folder))[0].cpu;
  });
}

export function usageEnv(folder: string) {
  return { NODE_OPTIONS: `--import=${new URL('usage.mjs', import.meta.url)}`, USAGE_FILE: join(folder, 'usage') };
}

export async function readUsage(folder: string) {
  const lines = (await readFile(join(folder, 'usage'), 'utf8')).trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Each request, with its round trip. */
export function traceOf({ meter }: World): string[] {
  return meter.log.map(
    ({ depth, method, path, operation, points }) => `${depth} ${method} ${path} ${operation ?? ''} ${points || ''}`,
  );
}

class Stopwatch {
  counts = { requests: 0, points: 0, writes: 0, roundTrips: 0, cursor: 0, cache: 0, seconds: 0, trace: [] as string[] };
  ran: number[] = [];
  #began = 0;

  constructor(
    readonly world: World,
    readonly latencyMs: number,
  ) {}

  start(): void {
    this.world.meter.reset();
    this.world.latencyMs = this.latencyMs;
    this.#began = performance.now();
  }

  stop(): void {
    const { meter } = this.world;
    this.world.latencyMs = 0;
    this.ran = this.world.cursor.runs.map(({ item }) => item);
    this.counts = {
      ...meter.totals('github'),
      roundTrips: meter.roundTrips,
      cursor: meter.totals('cursor').requests,
      cache: meter.totals('cache').requests,
      seconds: (performance.now() - this.#began) / 1000,
      trace: traceOf(this.world),
    };
  }
}
