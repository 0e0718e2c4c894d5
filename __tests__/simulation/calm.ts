import { DAY, HOUR, MINUTE } from '../../src/model/time.js';
import { randomAgents } from './agents.js';
import { mergeByHand } from './people.js';
import { PoolRun } from './pool-run.js';
import { CAP_USD } from './setting.js';
import type { Simulation } from './simulation.js';
import { FLIGHT_LABELS, has, issuesOf, marked, openPullOf, poolRuns } from './view.js';

const MOST_TICKS = 60;
const DAY_USD = 200;

/** The faults stop, an order without bounds is given, and people do no more than merge what they are asked to. */
export async function calmDown(sim: Simulation): Promise<void> {
  const { world, random, judge } = sim;
  if (judge.breach) return;
  sim.note('the faults stop');
  sim.isCalm = true;
  for (const kind of [...sim.spells.keys()]) sim.endSpell(kind);
  for (const rate of Object.keys(sim.rates)) sim.rates[rate] = 0;
  world.cursor.script = randomAgents(random, 0, sim.quirky);
  sim.config.budget['per-day-usd'] = DAY_USD;
  world.clock.advance(HOUR);
  mendTheBase(sim);
  await sim.play([new PoolRun(sim, 'start', sim.shards > 1 ? { watch: 1 } : {})]);
  for (let ticks = 0, quiet = 0; !judge.breach; ticks++) {
    const before = world.meter.writes;
    // Long enough for any deadline, once nothing else happens.
    world.clock.advance(quiet > 0 ? 3 * HOUR : 45 * MINUTE);
    await sim.play(sim.ticks());
    quiet = world.meter.writes === before ? quiet + 1 : 0;
    if (ticks === MOST_TICKS) return judge.fail('nothing is stranded', `It is still busy after ${ticks} calm ticks.`);
    if (quiet < (isAnythingOpen(sim) ? 2 : 1)) continue;
    if (isDaySpent(sim)) {
      world.clock.advance(DAY);
      quiet = 0;
      continue;
    }
    judge.atRest();
    if (!mergeWhatWasHandedOver(sim)) return;
    quiet = 0;
  }
}

/** A person may have merged something red. */
function mendTheBase({ world: { github } }: Simulation): void {
  const broken = Object.entries(github.commitAt('HEAD').tree).filter(([, content]) => content.includes('BROKEN'));
  for (const [path] of broken) github.setFile(path, null);
}

/** A runaway agent that no tick came to cancel can use up the day's budget, which counts it from when it is booked. */
function isDaySpent({ world }: Simulation): boolean {
  const ends = issuesOf(world)
    .flatMap((issue) => marked(issue, 'record'))
    .flatMap(({ dispatches }) => dispatches.flatMap(({ end }) => end ?? []));
  const usd = ends.filter(({ at }) => at > world.clock.now() - DAY).reduce((sum, end) => sum + end.usd, 0);
  const hasRunAway = poolRuns(world).reduce((sum, run) => sum + run.usd, 0) > DAY_USD / 2;
  return hasRunAway && usd + 2 * CAP_USD > DAY_USD;
}

function isAnythingOpen({ world }: Simulation): boolean {
  return world.cursor.liveRuns().length > 0 || issuesOf(world).some((issue) => has(issue, ...FLIGHT_LABELS));
}

function mergeWhatWasHandedOver(sim: Simulation): boolean {
  const asked = issuesOf(sim.world).filter((issue) => has(issue, 'in-progress') && marked(issue, 'notice').length > 0);
  const pulls = asked.flatMap(({ number }) => openPullOf(sim.world, number) ?? []);
  for (const pull of pulls) {
    sim.note(`the maintainer merges #${pull.number}`);
    mergeByHand(sim, pull);
  }
  mendTheBase(sim);
  return pulls.length > 0;
}
