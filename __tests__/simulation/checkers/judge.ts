import { MINUTE, SECOND } from '../../../src/model/time.js';
import type { AgentRun } from '../../world/cursor/cursor.js';
import type { Commit } from '../../world/github/git.js';
import type { Pull } from '../../world/github/state.js';
import type { Write } from '../../world/http.js';
import { STALE_SECONDS } from '../faults.js';
import type { PoolRun } from '../pool-run.js';
import type { Simulation } from '../simulation.js';
import { commandsOf, liveRuns, openPullOf, orderAt } from '../view.js';
import { bounds } from './bounds.js';
import type { Checker, Sight } from './checker.js';
import { commands } from './commands.js';
import { fairness } from './fairness.js';
import { gate } from './gate.js';
import { oneAgent } from './one-agent.js';
import { peoplesWork } from './peoples-work.js';
import { progress } from './progress.js';
import { secrets } from './secrets.js';
import { trust } from './trust.js';
import { unknowns } from './unknowns.js';

const CHECKERS: Checker[] = [
  oneAgent,
  bounds,
  gate,
  progress,
  unknowns,
  fairness,
  trust,
  commands,
  peoplesWork,
  secrets,
];

const LONGEST_PAUSE_MS = 30 * MINUTE;

export interface Breach {
  promise: string;
  what: string;
}

/** Tells the checkers what happens, and keeps the first breach. */
export class Judge {
  breach?: Breach;
  /** The head of the item's pull request as each of the pool's agents set to work. */
  readonly heads = new Map<AgentRun, Commit | undefined>();
  readonly #merged = new Set<Pull>();
  /** Whether the last thing to run was one tick that nothing disturbed, so that the dashboard is up to date. */
  isPublished = false;
  #runs: PoolRun[] = [];
  #live: { agent: AgentRun; usdBefore: number }[] = [];

  constructor(readonly sim: Simulation) {}

  fail(promise: string, what: string): void {
    if (this.breach) return;
    this.breach = { promise, what };
    this.sim.note(`BROKEN "${promise}": ${what}`);
  }

  beforeRuns(runs: PoolRun[]): void {
    this.#runs = runs;
    this.isPublished = false;
    this.#live = liveRuns(this.sim.world).map((agent) => ({ agent, usdBefore: agent.usd }));
  }

  afterWrite(write: Write, run: PoolRun): void {
    const { sim } = this;
    const { world } = sim;
    const sight = this.#sightOf(run);
    run.wrote ||= JSON.stringify(write.input ?? '').includes('agent-pool:record');
    this.#ask((checker) => checker.afterWrite?.(sim, write, sight));
    const started = world.cursor.runs.at(-1);
    if (started && !started.byPerson && !this.heads.has(started)) {
      this.heads.set(started, openPullOf(world, started.item)?.headCommit);
      sim.count('agents');
      const { outcome, minutes, pull, files, answer } = started.behaviour;
      sim.note(`run ${run.id} starts ${started.name} ${JSON.stringify({ outcome, minutes, pull, files, answer })}`);
      this.#ask((checker) => checker.afterStart?.(sim, started, sight));
    }
    const pull = write.name === 'mergePullRequest' && world.github.site.nodes.get(write.input.pullRequestId);
    if (pull?.mergedBy && !this.#merged.has(pull) && !sim.story.mergedByHand.has(pull)) {
      this.#merged.add(pull);
      sim.count('merges');
      this.#ask((checker) => checker.afterMerge?.(sim, pull, sight));
    }
  }

  afterRuns(runs: PoolRun[]): void {
    const { sim } = this;
    const [problem] = sim.world.problems;
    if (problem) this.fail('the simulation itself is sound', String(problem.stack ?? problem));
    for (const run of runs) this.#ask((checker) => checker.afterRun?.(sim, run));
    const isSound = ({ action, struck, report }: PoolRun) =>
      action === 'tick' && !struck && report?.errors.length === 0;
    if (sim.spells.size > 0 || !runs.every(isSound)) return;
    this.isPublished = runs.length === 1;
    // A refused key pauses its engine, and nothing is sent with it until the pause is over.
    if (runs[0].beganAt < sim.keyMendedAt + LONGEST_PAUSE_MS && runs[0].report.troubles.cursor?.kind === 'auth') return;
    const sight = this.#sightOf(runs[0], runs[0].beganAt);
    for (const spared of this.#live.filter(({ agent }) => agent.endedAt === undefined)) {
      this.#ask((checker) => checker.afterSparing?.(sim, spared, sight));
    }
  }

  atRest(): void {
    this.#ask((checker) => checker.atRest?.(this.sim));
  }

  atTheEnd(): void {
    this.#ask((checker) => checker.atTheEnd?.(this.sim));
  }

  #sightOf(run: PoolRun, lookedAt = run.lookedAt): Sight {
    const { world, story } = this.sim;
    const since = lookedAt - (world.faults.staleMs > 0 ? STALE_SECONDS * SECOND : 0);
    return {
      run,
      since,
      isRaced: this.#runs.some((other) => other !== run && other.wrote && other.shard === run.shard),
      get orders() {
        const given = commandsOf(world).map(({ comment }) => comment.bornAt);
        return [since, ...given.filter((at) => at > since)].map((at) => orderAt(world, at));
      },
      isStirred: (item) => (story.touchedAt.get(item) ?? 0) >= since,
    };
  }

  #ask(hook: (checker: Checker) => Iterable<string> | undefined): void {
    if (this.breach) return;
    for (const checker of CHECKERS) for (const what of hook(checker) ?? []) this.fail(checker.promise, what);
  }
}
