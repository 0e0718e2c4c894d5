import { setImmediate } from 'node:timers/promises';
import { defaults as octokitDefaults } from '@actions/github/lib/utils';
import type { Reply } from '../world/http.js';
import { encoded } from '../world/server.js';
import type { PoolRun } from './pool-run.js';
import type { Simulation } from './simulation.js';

/** A request on its way. */
export interface Packet {
  run: PoolRun;
  incoming: { method: string; url: string; headers: Record<string, string> };
  raw: Buffer;
}

interface Waiting {
  run: PoolRun;
  dueAt: number;
  go(): unknown;
  fail(error: unknown): void;
}

const MOST_LATENCY_MS = 400;
const MOST_IDLE_TURNS = 100;

/**
 * Stands in for the sockets and the timers of the runs in progress. It lets one request or one sleep through at a
 * time, in the order of virtual time, so that runs which overlap replay exactly.
 */
export class Network {
  #waiting: Waiting[] = [];

  constructor(
    readonly sim: Simulation,
    readonly carry: (packet: Packet) => Promise<Reply | 'drop' | 'hang'>,
  ) {}

  sleep(run: PoolRun, ms: number): Promise<void> {
    return new Promise((go, fail) => {
      run.signal.throwIfAborted();
      this.#waiting.push({ run, dueAt: this.sim.world.clock.now() + ms, go, fail });
    });
  }

  /** Goes on until every one of these runs has ended. */
  async drive(runs: PoolRun[]): Promise<void> {
    const before = { global: globalThis.fetch, octokit: octokitDefaults.request.fetch };
    const fetch = (url, init) => this.#fetch(runs, new URL(url), init);
    globalThis.fetch = octokitDefaults.request.fetch = fetch as typeof globalThis.fetch;
    for (const run of runs) run.begin();
    try {
      for (let idle = 0; runs.some(({ ended }) => !ended) || this.#waiting.length > 0; idle++) {
        if (idle > MOST_IDLE_TURNS) throw new Error('A run waits for something that will never come.');
        // One turn for the adapters to gather a batch, and one to send it.
        await setImmediate();
        await setImmediate();
        if (await this.#next()) idle = 0;
      }
    } finally {
      globalThis.fetch = before.global;
      octokitDefaults.request.fetch = before.octokit;
    }
  }

  async #next(): Promise<boolean> {
    const { clock } = this.sim.world;
    const isOver = ({ run }: Waiting) => run.signal.aborted || run.ended;
    for (const { run, fail } of this.#waiting.filter(isOver)) fail(run.signal.reason ?? new Error('It has exited.'));
    this.#waiting = this.#waiting.filter((one) => !isOver(one)).sort((one, other) => one.dueAt - other.dueAt);
    const next = this.#waiting.shift();
    if (!next) return false;
    clock.advance(Math.max(1, next.dueAt - clock.now()));
    await next.go();
    return true;
  }

  /** Each run has a port of its own, which tells who is asking. */
  async #fetch(runs: PoolRun[], url: URL, { method, headers, body = '' }) {
    const run = runs.find(({ origin }) => origin === url.origin);
    if (!run) throw new Error(`No run in progress has the address ${url}.`);
    const packet = { run, incoming: { method, url: url.pathname + url.search, headers }, raw: Buffer.from(body) };
    const outcome = await new Promise<Reply | 'drop' | 'hang'>((resolve, fail) => {
      const dueAt = this.sim.world.clock.now() + this.sim.random.between(1, MOST_LATENCY_MS);
      this.#waiting.push({ run, dueAt, go: () => this.carry(packet).then(resolve), fail });
    });
    if (outcome === 'hang') await this.sleep(run, 30_000);
    if (typeof outcome === 'string')
      throw new TypeError('fetch failed', { cause: new Error(`the socket: ${outcome}`) });
    const reply = encoded(outcome);
    const { location } = outcome.headers ?? {};
    if (location) return this.#fetch(runs, new URL(new URL(location).pathname, url), { method, headers: {} });
    // As much of a `Response` as the adapters use. A real one streams, which costs more than the rest together.
    const text = async () => String(reply.body ?? '');
    return {
      status: reply.status,
      ok: reply.status < 300,
      url: url.href,
      headers: new Map(Object.entries(reply.headers)),
      text,
    };
  }
}
