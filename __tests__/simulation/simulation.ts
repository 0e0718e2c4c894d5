import { MINUTE, SECOND, toIso } from '../../src/model/time.js';
import { createWorld, type World, type Write } from '../world/world.js';
import { randomAgents } from './agents.js';
import { calmDown } from './calm.js';
import { type Breach, Judge } from './checkers/judge.js';
import { deliver, MISHAPS, SPELLS, STRIKES } from './faults.js';
import { Network, type Packet } from './network.js';
import { DEEDS, somebodyActs } from './people.js';
import { PoolRun } from './pool-run.js';
import { Random } from './random.js';
import { type Config, openRandomIssue, randomBounds, randomConfig, randomRepository } from './setting.js';
import { Story } from './story.js';

export interface Outcome {
  seed: number;
  counts: Record<string, number>;
  /** By kind. */
  faults: Record<string, number>;
  breach?: Breach;
  trace: string[];
}

/** Plays the history of one seed: a storm of faults and people, then a calm in which the pool must settle. */
export async function simulate(seed: number): Promise<Outcome> {
  const random = new Random(seed);
  const repository = randomRepository(random);
  if (repository.ci === 'none') repository.rules = undefined;
  const sim = new Simulation(await createWorld({ ...repository, listens: false }), random);
  sim.note(JSON.stringify({ ...repository, ...sim.config, usage: sim.world.cursor.usage, shards: sim.shards }));
  await sim.storm();
  await calmDown(sim);
  sim.judge.atTheEnd();
  return { seed, counts: sim.counts, faults: sim.faults, breach: sim.judge.breach, trace: sim.trace };
}

export class Simulation {
  readonly story = new Story();
  readonly judge = new Judge(this);
  readonly network = new Network(this, (packet) => this.#carry(packet));
  readonly counts: Record<string, number> = {};
  readonly faults: Record<string, number> = {};
  readonly trace: string[] = [];
  /** Every index that was ever cached, oldest first. */
  readonly caches: string[] = [];
  readonly down = { github: false, cursor: false, field: '' };
  /** The items whose agents misbehaved. */
  readonly quirky = new Set<number>();
  /** The lasting faults in force, each with what ends it. */
  readonly spells = new Map<string, () => unknown>();
  readonly config: Config;
  readonly shards: number;
  // A seed draws on only some of the kinds, so that what one kind uncovers is not always masked by another.
  readonly strikes: [string, (typeof STRIKES)[string]][];
  readonly deeds: [string, (typeof DEEDS)[string]][];
  rates: Record<'strike' | 'spell' | 'mishap' | 'overlap' | 'deed' | 'command', number>;
  token: string;
  cursorKey: string;
  keyMendedAt = -Infinity;
  isCalm = false;
  #asking?: PoolRun;

  constructor(
    readonly world: World,
    readonly random: Random,
  ) {
    this.config = randomConfig(random);
    this.shards = random.chance(0.08) ? 2 : 1;
    this.strikes = random.some(Object.entries(STRIKES), 0.5);
    this.deeds = [['requeues', DEEDS.requeues], ...random.some(Object.entries(DEEDS), 0.3)];
    const rate = (most: number) => random.pick([0, most / 3, most]);
    this.rates = {
      ...{ strike: rate(0.3), spell: rate(0.4), mishap: rate(0.4) },
      ...{ overlap: rate(0.4), deed: rate(0.9), command: rate(0.3) },
    };
    this.token = random.pick(Object.values(world.github.tokens));
    this.cursorKey = world.cursor.apiKey;
    world.cursor.usage = random.pick(['live', 'live', 'live', 'lagging', 'at-end', 'tokens-only', 'unavailable']);
    world.cursor.script = randomAgents(random, rate(0.5), this.quirky);
    world.afterWrite((write) => this.#written(write));
  }

  async storm(): Promise<void> {
    const { random } = this;
    for (let left = random.between(2, 4); left > 0; left--) this.note(openRandomIssue(this));
    await this.play([new PoolRun(this, 'start', randomBounds(random), MINUTE)]);
    for (let left = random.between(4, 8); left > 0 && !this.judge.breach; left--) {
      this.#changeTheWeather();
      this.world.clock.advance(random.pick([0, 2, 10, 10, 15, 20, 50]) * MINUTE);
      while (random.chance(this.rates.deed * 0.7)) somebodyActs(this);
      await this.play(this.#randomRuns());
    }
  }

  /** A tick for each shard. */
  ticks(inputs = {}, delayMs = SECOND): PoolRun[] {
    const shards = Array.from({ length: this.shards }, (_, index) => `${index + 1}/${this.shards}`);
    return shards.map((shard) => new PoolRun(this, 'tick', this.shards > 1 ? { ...inputs, shard } : inputs, delayMs));
  }

  /** Runs them side by side, to their ends. */
  async play(runs: PoolRun[]): Promise<void> {
    this.judge.beforeRuns(runs);
    await this.network.drive(runs);
    this.judge.afterRuns(runs);
  }

  note(line: string): void {
    this.trace.push(`${toIso(this.world.clock.now()).slice(8, 21).replace('T', ' ')} ${line}`);
  }

  count(what: string): number {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
    return this.counts[what];
  }

  injected(kind: string, where = ''): void {
    this.faults[kind] = (this.faults[kind] ?? 0) + 1;
    this.note(`FAULT ${kind}${where && ` (${where})`}`);
  }

  endSpell(kind: string): void {
    this.spells.get(kind)();
    this.spells.delete(kind);
    if (kind === 'bad key') this.keyMendedAt = this.world.clock.now();
    this.note(`${kind} is over`);
  }

  #changeTheWeather(): void {
    const { random, rates, spells } = this;
    for (const kind of random.some([...spells.keys()], 0.4)) this.endSpell(kind);
    const spell = random.pick(Object.keys(SPELLS));
    if (random.chance(rates.spell) && !spells.has(spell)) {
      spells.set(spell, SPELLS[spell](this));
      this.injected(spell);
    }
    if (!random.chance(rates.mishap)) return;
    const mishap = random.pick(Object.keys(MISHAPS));
    this.injected(mishap);
    MISHAPS[mishap](this);
  }

  #randomRuns(): PoolRun[] {
    const { random, rates } = this;
    const runs = this.ticks(random.chance(0.12) ? { watch: 2 } : {});
    const soon = () => random.between(0, 5 * SECOND);
    if (random.chance(rates.overlap)) {
      this.injected('overlapping ticks');
      runs.push(...this.ticks({}, soon()));
    }
    if (random.chance(rates.command)) {
      const action = random.pick(['start', 'start', 'stop', 'pause', 'resume']);
      runs.push(new PoolRun(this, action, { watch: 1, ...(action === 'start' && randomBounds(random)) }, soon()));
    }
    return runs;
  }

  #carry(packet: Packet) {
    if (this.random.chance(this.rates.deed / 40)) somebodyActs(this);
    this.#asking = packet.run;
    this.count('requests');
    return deliver(this, packet);
  }

  #written(write: Write): void {
    this.count('writes');
    this.judge.afterWrite(write, this.#asking);
  }
}
