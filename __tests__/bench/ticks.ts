import { MINUTE } from '../../src/model/time.js';
import type { World } from '../world/world.js';
import { prose, seedBacklog } from './backlog.js';
import { bareCpu, type Figures, type Mode, measureTick, order, type Workload } from './measure.js';
import { atMost, type Cell, type Table } from './table.js';

type Target = [requests: number, roundTrips: number, points?: number];

interface Case extends Workload {
  name: string;
  cold?: Target;
  warm?: Target;
  modes?: Mode[];
  megabytes?: number;
}

const MODES: Record<Mode, string> = { cold: 'cold', cached: 'new process, cache', next: 'next tick' };
const HEAD = [
  'Workload',
  'Start',
  'GitHub requests',
  'Round trips',
  'Points',
  'Cursor / cache requests',
  'Wall s',
  'CPU s',
  'Peak MB',
];

const usual = (world: World) => seedBacklog(world, 500);
const steady = { seed: usual, running: 12, starts: 0 };

function filling(slots: number, seed: Workload['seed']): Workload {
  return { seed, starts: slots, change: (pool, running) => order(pool, running + slots) };
}

/** Twelve are in flight, and the first of them has a pull request that waits for CI. */
const oneAtTheGate: Workload = {
  running: 12,
  starts: 1,
  seed(world) {
    const turn = usual(world);
    world.cursor.script = ({ item }) => ({ minutes: item === turn[0] ? 2 : 60 });
    return turn;
  },
  async prepare({ clock }, tick) {
    clock.advance(3 * MINUTE);
    await tick();
  },
};

const TICKS: Case[] = [
  { name: 'stopped pool', seed: usual, running: 0, starts: 0, cold: [1, 1], modes: ['cold'] },
  { name: 'steady: 12 running', ...steady, cold: [3, 5, 4], warm: [1, 2, 2] },
  {
    name: 'refill: one of 12 merged',
    ...oneAtTheGate,
    change: ({ world: { github } }) => github.mergePull(github.pulls[0].number),
    cold: [14, 14],
    warm: [8, 10],
  },
  { name: 'fill 12 slots', ...filling(12, usual), cold: [16, 16], warm: [8, 11] },
  {
    name: 'start 5 of 5,000',
    ...filling(5, (world) => seedBacklog(world, 5000)),
    cold: [70, 45],
    warm: [8, 11],
    megabytes: 250,
  },
];

function withThreads(world: World): number[] {
  const turn = usual(world);
  for (const number of turn.slice(0, 40)) {
    for (let count = 0; count < 500; count++) world.github.comment(number, prose(300));
  }
  world.clock.advance(25 * 60 * MINUTE);
  return turn;
}

function withPulls(world: World): number[] {
  const turn = usual(world);
  for (let count = 0; count < 500; count++) {
    world.github.createBranch(`topic-${count}`);
    world.github.push(`topic-${count}`, { files: { [`src/topic-${count}.ts`]: 'export {};' } });
    world.github.openPull({ head: `topic-${count}`, title: `Topic ${count}` });
  }
  // Only an issue that takes a lock makes the open pull requests matter.
  world.github.label(turn[1], ['needs:migration']);
  world.github.label(turn[2], ['needs:migration']);
  world.clock.advance(60 * MINUTE);
  return turn.toSpliced(2, 1);
}

/** Twenty chains of 250, of which only the first links can run. */
function withChains({ github, clock }: World): number[] {
  const numbers = Array.from({ length: 5000 }, (_, index) => {
    clock.advance(1000);
    return github.createIssue({ body: index % 250 ? `Depends on #${index}` : '', labels: ['ready'] }).number;
  });
  clock.advance(60 * MINUTE);
  return numbers.filter((_, index) => index % 250 === 0);
}

const modes: Mode[] = ['cold', 'next'];
const SHAPES: Case[] = [
  { name: 'fill 12; 500 comments on each', ...filling(12, withThreads), modes },
  { name: 'steady; 500 comments on each', ...steady, seed: withThreads, modes: ['next'] },
  { name: 'fill 12; 500 open pull requests, a lock', ...filling(12, withPulls), modes },
  { name: 'fill 12; 20 chains of 250 dependencies', ...filling(12, withChains), modes },
  { name: 'fill 12; 60 kB bodies', ...filling(12, (world) => seedBacklog(world, 500, 60_000)), modes },
];

function rowOf({ name, cold, warm, running, megabytes }: Case, mode: Mode, figures: Figures): Cell[] {
  // A new process has to find what is in flight, cache or no cache, and that makes it a cold one.
  const [requests, roundTrips, points] = (mode === 'cold' || (mode === 'cached' && running) ? cold : warm) ?? [];
  return [
    name,
    MODES[mode],
    atMost(figures.requests, requests),
    atMost(figures.roundTrips, roundTrips),
    atMost(figures.points, points),
    `${figures.cursor} / ${figures.cache}`,
    figures.seconds.toFixed(1),
    figures.cpu.toFixed(2),
    atMost(figures.megabytes, megabytes),
  ];
}

async function tableOf(cases: Case[], trace: boolean): Promise<Table> {
  const rows: Cell[][] = [];
  for (const one of cases) {
    for (const mode of one.modes ?? (Object.keys(MODES) as Mode[])) {
      const figures = await measureTick(one, mode);
      if (trace) console.log([`${one.name}, ${MODES[mode]}`, ...new Set(figures.trace)].join('\n  '));
      rows.push(rowOf(one, mode, figures));
    }
  }
  return { head: HEAD, rows };
}

export const ticks = (trace: boolean) => tableOf(TICKS, trace);
export const shapes = (trace: boolean) => tableOf(SHAPES, trace);

/** The least of five, since other work on the machine can only add to it. */
export async function startUp(): Promise<Table> {
  let [bare, tick] = [Infinity, Infinity];
  for (let round = 0; round < 5; round++) {
    bare = Math.min(bare, await bareCpu());
    tick = Math.min(tick, (await measureTick({ ...steady, latencyMs: 0 }, 'cold')).cpu);
  }
  return {
    head: ['Bare Node, CPU s', 'A process with one steady tick', 'Difference'],
    rows: [[bare.toFixed(2), tick.toFixed(2), atMost(tick - bare, 0.4, 2)]],
  };
}

export async function growth(): Promise<Table> {
  const cold = (size: number) =>
    measureTick({ ...filling(5, (world) => seedBacklog(world, size)), latencyMs: 0 }, 'cold');
  const [small, large] = [await cold(5000), await cold(50_000)];
  const row = (name: string, key: 'requests' | 'points' | 'cpu' | 'megabytes', digits = 0) => [
    name,
    small[key].toFixed(digits),
    large[key].toFixed(digits),
    atMost(large[key] / small[key], 10, 1),
  ];
  return {
    head: ['Start 5, cold', '5,000 issues', '50,000 issues', 'Ratio'],
    rows: [
      row('GitHub requests', 'requests'),
      row('Points', 'points'),
      row('CPU s', 'cpu', 1),
      row('Peak MB', 'megabytes'),
    ],
  };
}
