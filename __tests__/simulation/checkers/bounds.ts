import { DAY } from '../../../src/model/time.js';
import type { AgentRun } from '../../world/cursor/cursor.js';
import { CAP_USD } from '../setting.js';
import type { Simulation } from '../simulation.js';
import { HOLDING_LABELS, has, issueOf, issuesOf, liveRuns, marked, openPullOf, ownerOf, poolRuns } from '../view.js';
import type { Checker, Sight } from './checker.js';

type Order = Sight['orders'][number];

/** Tokens are whole, so a price worked out from them is a hair off. */
const ROUNDING_USD = 0.001;

export const bounds: Checker = {
  promise: "never past the slots or the order's bounds",

  *afterStart(sim, started, sight) {
    const objections = sight.orders.map((order) => [...objectionsTo(sim, started, order, sight)][0]);
    if (objections.every(Boolean)) yield `${started.name} started, although ${objections.at(-1)}.`;
  },

  *afterMerge(_sim, pull, { orders }) {
    if (orders.every(({ paused }) => paused)) yield `#${pull.number} was merged while the pool was paused.`;
  },

  *afterSparing({ world }, { agent, usdBefore }) {
    const isShown = ['live', 'lagging', 'tokens-only'].includes(world.cursor.usage);
    if (isShown && usdBefore > capOf(agent) + ROUNDING_USD) yield `${agent.name} is past its cap, and was left to run.`;
  },

  *atTheEnd({ world, story }) {
    for (const run of poolRuns(world).filter(({ item, agent }) => !story.erased.has(item) && !agent.deleted)) {
      const dispatches = marked(issueOf(world, run.item), 'record').flatMap((record) => record.dispatches);
      const booked = dispatches.find(({ runId }) => runId === run.id)?.end?.usd;
      if (!(booked + ROUNDING_USD >= Math.min(run.usd, capOf(run))))
        yield `${run.name} cost $${run.usd}; booked: ${booked}.`;
    }
  },
};

function* objectionsTo(sim: Simulation, started: AgentRun, order: Order, sight: Sight) {
  const { world, config } = sim;
  const runs = poolRuns(world).filter((run) => !sim.story.forgotten.has(run.item) && !sim.story.vanished.has(run));
  // The agent of a deleted issue is cancelled at the end of the tick that finds it.
  const live = runs.filter(({ item, endedAt }) => endedAt === undefined && issueOf(world, item));
  const slots = order.bounds.slots ?? config.slots;
  const since = (time: number) => runs.filter(({ createdAt }) => createdAt >= time);
  if (order.paused) yield 'the pool is paused';
  if (isAdmission(sim, started)) yield* objectionsToAdmitting(sim, started, order, sight);
  // GitHub has no lock to take, so only the concurrency group keeps two ticks from filling the same slot.
  if (sight.isRaced) return;
  if (live.length > slots) yield `${live.length} agents are then at work in ${slots} slots`;
  yield* overspent("the order's", since(order.startedAt), order.bounds.budgetUsd);
  yield* overspent("the day's", since(world.clock.now() - DAY), config.budget['per-day-usd']);
  yield* overspent(
    "the issue's",
    runs.filter(({ item }) => item === started.item),
    config.budget['per-issue-usd'],
  );
}

function* objectionsToAdmitting(sim: Simulation, { item }: AgentRun, order: Order, sight: Sight) {
  const { world, config } = sim;
  const { until = Infinity, onlyLabel, maxMerges = Infinity, slots = config.slots } = order.bounds;
  const others = inFlight(sim, sight).filter((issue) => issue.number !== item);
  const merged = world.github.pulls.filter(
    (pull) =>
      pull.mergedBy && !sim.story.mergedByHand.has(pull) && pull.closedAt > order.startedAt && ownerOf(world, pull),
  );
  const holding = others.filter(
    ({ number }) => config['slot-release'] === 'merge' || liveRuns(world, number).length > 0,
  );
  if (!order.open) yield 'the order is over';
  if (sight.since >= until) yield "the order's time has run out";
  if (sight.isRaced) return;
  if (holding.length >= slots) yield `${holding.map(({ number }) => `#${number}`).join(', ')} hold the ${slots} slots`;
  if (merged.length + others.length >= maxMerges) yield `what is merged and in flight makes the ${maxMerges} merges`;
  if (sight.isStirred(item)) return;
  if (onlyLabel && !has(issueOf(world, item), onlyLabel)) yield `it lacks the label "${onlyLabel}"`;
  const rival = others.find((other) => [other, issueOf(world, item)].every((one) => has(one, 'needs:migration')));
  if (rival) yield `#${rival.number} holds its lock`;
}

/** The issues at which a machine is plainly at work. */
function inFlight({ world, story }: Simulation, sight: Sight) {
  return issuesOf(world).filter((issue) => {
    if (issue.state !== 'OPEN' || !has(issue, 'in-progress') || has(issue, 'done', ...HOLDING_LABELS)) return false;
    if (sight.isStirred(issue.number) || story.forgotten.has(issue.number)) return false;
    const head = openPullOf(world, issue.number)?.headCommit;
    // The checks of a teammate's commit are not the pool's work: it hands that pull request over.
    const isTested = head?.author !== 'teammate' && head?.runs.some(({ status }) => status === 'IN_PROGRESS');
    return isTested || liveRuns(world, issue.number).some(({ stage }) => stage !== 'mention');
  });
}

export function isAdmission({ world }: Simulation, started: AgentRun): boolean {
  const issue = issueOf(world, started.item);
  if (!issue || !['implement', 'classify', 'refine'].includes(started.stage)) return false;
  const isFirst = poolRuns(world, started.item).find(({ stage }) => stage !== 'mention') === started;
  return isFirst || marked(issue, 'record')[0]?.dispatches.at(-1)?.admits === true;
}

/** A live run has its whole cap reserved. What a run spends past its cap between two ticks is no one's fault. */
function* overspent(whose: string, runs: AgentRun[], budgetUsd = Infinity) {
  const usd = runs.reduce((sum, run) => sum + Math.min(capOf(run), run.endedAt === undefined ? Infinity : run.usd), 0);
  if (usd > budgetUsd + ROUNDING_USD) yield `that takes $${usd.toFixed(2)} of ${whose} $${budgetUsd}`;
}

function capOf({ stage }: AgentRun): number {
  return ['classify', 'follow-ups', 'mention'].includes(stage) ? 1 : CAP_USD;
}
