import type { Store } from '../../src/github/index-store.js';
import { Pool } from '../support/pool.js';
import type { Simulation } from './simulation.js';

/** One run of the action. Nothing is carried from one to the next but the cache. */
export class PoolRun {
  readonly id: number;
  readonly origin: string;
  readonly beganAt: number;
  /** When it began to look at the world for its present tick. */
  lookedAt: number;
  /** Whether a fault has struck it. */
  struck = false;
  /** Whether it has written a record. */
  wrote = false;
  ended = false;
  report?: Awaited<ReturnType<Pool['run']>>;
  error?: Error;
  readonly log: string[] = [];
  readonly #abort = new AbortController();
  readonly signal = this.#abort.signal;

  constructor(
    readonly sim: Simulation,
    readonly action: string,
    readonly inputs: Record<string, unknown> = {},
    readonly delayMs = 0,
  ) {
    this.id = sim.count('runs');
    this.origin = `http://127.0.0.1:${1024 + this.id}`;
    this.beganAt = this.lookedAt = sim.world.clock.now();
  }

  get shard(): string {
    return String(this.inputs.shard ?? '1')[0];
  }

  begin(): void {
    this.#perform()
      .catch((error) => {
        this.error = error;
        this.#say(`fails: ${error.message}`);
      })
      .finally(() => {
        this.ended = true;
      });
  }

  kill(): void {
    this.#abort.abort(new Error('The process was killed.'));
  }

  async #perform(): Promise<void> {
    const { sim, origin, signal } = this;
    const { world, network } = sim;
    await network.sleep(this, this.delayMs);
    this.#say(`${this.action} ${JSON.stringify(this.inputs)}`);
    const clock = { now: world.clock.now, sleep: (ms: number) => network.sleep(this, ms) };
    this.report = await new Pool(world).run(this.action, this.inputs, {
      ...{ apiUrl: origin, cursorApiUrl: `${origin}/cursor`, token: sim.token, cursorApiKey: sim.cursorKey },
      config: JSON.stringify(sim.config),
      store: this.#store(),
      // The network alone decides what hangs, and pays this limit no heed.
      transport: { clock, signal, timeoutMs: 1 },
      log: { group: (name, work) => this.#group(name, work), info: (line) => this.#say(line) },
    });
    for (const error of this.report.errors) this.#say(`error: ${error}`);
  }

  #group<T>(name: string, work: () => Promise<T>): Promise<T> {
    if (name === 'Observe') {
      this.lookedAt = this.sim.world.clock.now();
      this.sim.count('ticks');
    }
    return work();
  }

  #store(): Store {
    const { caches } = this.sim;
    return { load: async () => caches.at(-1), save: async (text) => void caches.push(text) };
  }

  #say(line: string): void {
    this.log.push(line);
    this.sim.note(`  run ${this.id}: ${line}`);
  }
}
