import assert from 'node:assert/strict';
import { HOUR, MINUTE, SECOND } from '../../src/model/time.js';
import { ActionsRunner, inProcess, throughBundle } from '../support/actions-runner.js';
import { Pool } from '../support/pool.js';
import type { Script } from '../world/cursor/cursor.js';
import type { World } from '../world/world.js';
import { seedBacklog } from './backlog.js';
import { CONFIG, inWorld } from './measure.js';
import { atMost, exactly, type Table } from './table.js';

const SLOTS = 5;
const CI_MINUTES = 10;
const SLIM_USD_PER_MINUTE = 0.002;
/** Of issues 1 to 40: spread from 20 to 60 in no order, give or take some seconds so that they do not end on a tick. */
const MINUTES = Array.from({ length: 40 }, (_, index) => 20 + ((index * 17) % 41) + (((index * 7) % 9) - 4) / 13);

const healthy: Script = ({ item, stage }) => (stage === 'implement' ? { minutes: MINUTES[item - 1] } : undefined);
const troubled: Script = (cue) => {
  if (cue.stage !== 'implement' || cue.nth > 1) return healthy(cue);
  if ([4, 13, 22, 31].includes(cue.item)) return { ...healthy(cue), outcome: 'error' };
  if (cue.item === 8) return { ...healthy(cue), outcome: 'hang' };
  return { ...healthy(cue), files: [17, 26].includes(cue.item) ? { [`src/${cue.item}.ts`]: 'BROKEN' } : undefined };
};

/** The hours of a scheduler that takes the issues in the same order and never waits. */
function idealHours(release: 'merge' | 'pr'): number {
  const free = Array(SLOTS).fill(0);
  const merges = MINUTES.map((minutes) => {
    const slot = free.indexOf(Math.min(...free));
    const merged = free[slot] + minutes + CI_MINUTES;
    free[slot] = release === 'merge' ? merged : merged - CI_MINUTES;
    return merged;
  });
  return Math.max(...merges) / 60;
}

/** From the end of each agent, and of each pull request's CI, to the pool's next write about it. */
function medianWait({ cursor, github }: World, archivedAt: Map<string, number>): number {
  const agents = cursor.runs.flatMap(({ agent, endedAt = 0 }) =>
    agent.runs.length === 1 ? (archivedAt.get(agent.id) ?? Infinity) - endedAt : [],
  );
  const checks = github.pulls.flatMap(({ state, closedAt, headCommit }) =>
    state === 'MERGED' ? Number(closedAt) - Math.max(...headCommit.runs.map(({ updatedAt }) => updatedAt)) : [],
  );
  const waits = [...agents, ...checks].sort((a, b) => a - b);
  return waits[Math.floor(waits.length / 2)] / SECOND;
}

function wholeRun({ script = healthy, release = 'merge', cronHours = 1 }) {
  return inWorld(async (world, folder) => {
    const { github, cursor, clock } = world;
    const issues = MINUTES.map(() => github.createIssue({ labels: ['ready'] }));
    cursor.script = script;
    clock.advance(HOUR);
    const archivedAt = new Map<string, number>();
    world.afterWrite(({ name }) => name.endsWith('/archive') && archivedAt.set(name.split('/')[3], clock.now()));
    const step = throughBundle(world, `${CONFIG}slot-release: ${release}`, { ...world.cache.env, RUNNER_TEMP: folder });
    const runner = new ActionsRunner(world, step, { cronHours });
    const began = clock.now();
    await runner.command('start', { 'max-slots': SLOTS });
    const unsettled = () => issues.filter(({ labels }) => !labels.includes('done') && !labels.includes('blocked'));
    while (unsettled().length > 0 && clock.now() < began + 16 * HOUR) await runner.pass(0.01);
    assert.equal(unsettled().length, 0, 'Some issues were not settled after 16 hours.');
    const merges = github.pulls.filter(({ state }) => state === 'MERGED').map(({ closedAt }) => Number(closedAt));
    const hours = (Math.max(...merges, ...cursor.runs.map(({ endedAt = 0 }) => endedAt)) - began) / HOUR;
    return { hours, merged: merges.length, wait: medianWait(world, archivedAt), billed: runner.billedMinutes };
  });
}

export async function runs(): Promise<Table> {
  const [plain, released, late, failing] = await Promise.all([
    wholeRun({}),
    wholeRun({ release: 'pr' }),
    wholeRun({ cronHours: 4 }),
    wholeRun({ script: troubled }),
  ]);
  const row = (name: string, run: typeof plain, merged: number, hours?: number, ideal?: number) => [
    name,
    atMost(run.hours, hours, 2),
    ideal?.toFixed(2) ?? '',
    ideal ? atMost(100 * (run.hours / ideal - 1), 5, 1) : '',
    exactly(run.merged, merged),
    atMost(run.wait, 30),
    run.billed,
  ];
  return {
    head: ['40 issues, 5 slots', 'Hours', 'Never waiting', '% longer', 'Merged', 'Median wait s', 'Actions minutes'],
    rows: [
      row('nothing fails, hourly cron', plain, 40, undefined, idealHours('merge')),
      row('`slot-release: pr`', released, 40, undefined, idealHours('pr')),
      row('cron every four hours', late, 40, Math.ceil(plain.hours * 100) / 100, idealHours('merge')),
      row('4 runs fail, 1 hangs, 2 leave CI red', failing, 36, 8.5),
    ],
  };
}

/** The hour after twelve agents have started, in which none of them ends. */
export function quota(): Promise<Table> {
  return inWorld(async (world, folder) => {
    seedBacklog(world, 500);
    world.cursor.script = () => ({ minutes: 120 });
    const runner = new ActionsRunner(world, throughBundle(world, CONFIG, { ...world.cache.env, RUNNER_TEMP: folder }));
    const end = world.clock.now() + HOUR;
    await runner.command('start', { 'max-slots': 12 });
    await runner.pass(1);
    assert.equal(world.cursor.liveRuns().length, 12);
    const log = world.meter.log.filter(({ at }) => at < end);
    const github = log.filter(({ service }) => service === 'github');
    const points = github.reduce((sum, entry) => sum + (entry.path === '/graphql' ? entry.points : 0), 0);
    return {
      head: ['An hour with 12 agents', 'Used', 'Limit'],
      rows: [
        ['REST requests', atMost(github.filter(({ path }) => path !== '/graphql').length, 350), 1000],
        ['GraphQL points', atMost(points, 350), 1000],
        ['Writes', atMost(world.meter.totals('github').writes, 175), 500],
        ['Requests that Cursor refused', exactly(log.filter(({ status }) => status === 429).length, 0), ''],
      ],
    };
  });
}

/** In this process, since only the count and the length of the jobs matter here. */
export async function bill(): Promise<Table> {
  const row = (name: string, hours: number, begin?: (runner: ActionsRunner, pool: Pool) => Promise<unknown>) =>
    inWorld(async (world) => {
      const pool = Object.assign(new Pool(world), { config: CONFIG });
      const runner = new ActionsRunner(world, inProcess(pool), { cronHours: 1 });
      await begin?.(runner, pool);
      await runner.pass(hours + MINUTE / HOUR);
      const jobs = runner.runs.filter(({ checks }) => checks.length > 0).length;
      return [name, jobs, runner.billedMinutes, `$${(runner.billedMinutes * SLIM_USD_PER_MINUTE).toFixed(2)}`];
    });
  const weekend = (runner: ActionsRunner, pool: Pool) => {
    for (let count = 0; count < 100; count++) pool.ready();
    pool.world.cursor.script = () => ({ minutes: 35 });
    return runner.command('start', { 'max-slots': 1, until: '63h' });
  };
  return {
    head: ['Hourly cron on `ubuntu-slim`', 'Jobs', 'Billed minutes', 'Cost'],
    rows: [await row('stopped for 30 days', 30 * 24), await row('busy from Friday 17:00 to Monday 08:00', 63, weekend)],
  };
}
