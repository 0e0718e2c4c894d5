import { HOUR, MINUTE, SECOND } from '../../src/model/time.js';
import type { Conclusion, Run } from '../world/github/run-state.js';
import { commitAt, newRun } from '../world/github/runs.js';
import type { World } from '../world/world.js';
import type { Pool } from './pool.js';
import { runAction } from './process.js';

const FILE = 'agent-pool.yml';
/** `ubuntu-slim` kills a job that runs for longer. */
const JOB_LIMIT_MS = 15 * MINUTE;

export interface Job {
  id: number;
  inputs: Record<string, unknown>;
  /** Aborts when the job is killed. */
  signal: AbortSignal;
  sleep(ms: number): Promise<void>;
}

/** Runs the action once, and says whether the step passed. */
export type Step = (job: Job) => Promise<boolean>;

export function inProcess(pool: Pool): Step {
  return async ({ id, inputs, signal, sleep }) => {
    const transport = { clock: { now: pool.world.clock.now, sleep }, signal, timeoutMs: 20_000 };
    try {
      const workflow = { file: FILE, ref: 'main', runId: id };
      return (await pool.run(String(inputs.action), inputs, { transport, workflow })).errors.length === 0;
    } catch (error) {
      pool.log.push(String(error));
      return false;
    }
  };
}

export function throughBundle(world: World, config: string, env: Record<string, string> = {}): Step {
  return async ({ id, inputs, signal, sleep }) => {
    const { code } = await runAction(
      world,
      { config, ...inputs },
      {
        env: { GITHUB_RUN_ID: String(id), ...env },
        onSpawn: (child) => signal.addEventListener('abort', () => child.kill('SIGKILL')),
        sleep: (ms) => sleep(ms).catch((error) => void (signal.aborted || world.problems.push(error))),
      },
    );
    return code === 0;
  };
}

/**
 * GitHub Actions for the pool's own workflow. Ticks share a concurrency group, which has one running and one pending
 * run; a newcomer evicts the pending one. Commands run outside it.
 */
export class ActionsRunner {
  /** Each job is rounded up to a whole minute. */
  billedMinutes = 0;
  longestJobMs = 0;
  #pending?: Run;
  #running?: AbortController;
  readonly #appointments: { time: number; keep: () => unknown }[] = [];

  constructor(
    readonly world: World,
    readonly step: Step,
    readonly options: { cronHours?: number; startUpMs?: number } = {},
  ) {
    world.github.onDispatch((run) => run.file === FILE && this.#enqueue(run));
    this.#schedule();
  }

  get runs(): Run[] {
    return this.world.github.runs.filter(({ file }) => file === FILE);
  }

  /** Someone presses "Run workflow". The command's start-up is billed, and is taken to be over. */
  async command(action: string, inputs: Record<string, unknown> = {}): Promise<Run> {
    const run = this.#newRun('workflow_dispatch');
    const { signal } = new AbortController();
    await this.#execute(run, { action, ...inputs }, signal, (ms) => this.world.clock.sleep(ms));
    return run;
  }

  /** Does this after so many minutes, while the run of that moment waits between its ticks. */
  after(minutes: number, keep: () => unknown): void {
    this.#appointments.push({ time: this.world.clock.now() + minutes * MINUTE, keep });
    this.#appointments.sort((a, b) => a.time - b.time);
  }

  /** The machine of the running tick run is lost. */
  kill(): void {
    if (!this.#running) throw new Error('No run is in progress.');
    this.#running.abort(new Error('The job was killed.'));
  }

  /** Lets the hours pass. A run that has begun by then is seen to its end. */
  async pass(hours: number): Promise<void> {
    const { clock } = this.world;
    const end = clock.now() + hours * HOUR;
    while (clock.now() < end) {
      if (this.#pending) await this.#runPending(this.#pending);
      else await this.#wait(Math.min(end, clock.nextEventAt ?? end, this.#appointments[0]?.time ?? end) - clock.now());
    }
  }

  get #startUpMs(): number {
    return this.options.startUpMs ?? 10 * SECOND;
  }

  #schedule(): void {
    if (!this.options.cronHours) return;
    this.world.clock.after(this.options.cronHours * HOUR, () => {
      this.#enqueue(this.#newRun('schedule'));
      this.#schedule();
    });
  }

  #newRun(event: string): Run {
    return newRun(commitAt(this.world.github, 'HEAD'), { file: FILE, name: 'Agent pool', event });
  }

  #enqueue(run: Run): void {
    if (this.#pending) this.world.github.cancelRun(this.#pending);
    this.#pending = run;
  }

  async #runPending(run: Run): Promise<void> {
    this.#pending = undefined;
    await this.#wait(this.#startUpMs);
    this.#running = new AbortController();
    const { signal } = this.#running;
    const spare = this.world.clock.after(JOB_LIMIT_MS - this.#startUpMs, () => this.kill());
    await this.#execute(run, { action: 'tick', ...run.inputs }, signal, (ms) => this.#wait(ms, signal));
    spare();
    this.#running = undefined;
  }

  async #execute(run: Run, inputs: Job['inputs'], signal: AbortSignal, sleep: Job['sleep']): Promise<void> {
    const { github, clock } = this.world;
    const began = clock.now() - this.#startUpMs;
    github.startRun(run);
    const passed = await this.step({ id: run.id, inputs: { watch: '', ...inputs }, signal, sleep });
    const conclusion: Conclusion = passed && !signal.aborted ? 'SUCCESS' : 'FAILURE';
    github.finishRun(run, conclusion);
    this.billedMinutes += Math.max(1, Math.ceil((clock.now() - began) / MINUTE));
    this.longestJobMs = Math.max(this.longestJobMs, clock.now() - began);
  }

  async #wait(ms: number, signal?: AbortSignal): Promise<void> {
    const { clock } = this.world;
    const end = clock.now() + ms;
    for (let next = this.#appointments[0]; next && next.time <= end; next = this.#appointments[0]) {
      this.#appointments.shift();
      await clock.sleep(Math.max(0, next.time - clock.now()), signal);
      await next.keep();
    }
    await clock.sleep(Math.max(0, end - clock.now()), signal);
  }
}
