import type { Issue } from '../../world/github/state.js';
import type { World } from '../../world/world.js';
import { CAP_USD } from '../setting.js';
import type { Simulation } from '../simulation.js';
import {
  FLIGHT_LABELS,
  has,
  isDelivered,
  issueOf,
  issuesOf,
  liveRuns,
  marked,
  openPullOf,
  orderAt,
  ownerOf,
  poolRuns,
} from '../view.js';
import type { Checker } from './checker.js';

export const progress: Checker = {
  promise: 'nothing is stranded',

  *afterRun(sim, { id, report, error }) {
    const [failure = error?.message] = report?.errors ?? [];
    if (error instanceof TypeError) yield `Run ${id} died of ${error.stack}`;
    if (sim.isCalm && failure) yield `Run ${id} is red with no fault in force: ${failure}`;
  },

  *atRest(sim) {
    const { world, config } = sim;
    for (const { name } of liveRuns(world)) yield `${name} is at work for ever.`;
    const issues = issuesOf(world);
    const waiting = issues.filter((issue) => has(issue, ...FLIGHT_LABELS) && !sim.story.forgotten.has(issue.number));
    for (const issue of waiting) {
      const isHandedOver = marked(issue, 'notice').length > 0 && openPullOf(world, issue.number);
      if (!isHandedOver) yield `#${issue.number} stays ${issue.labels}, and no one has been asked to do anything.`;
    }
    for (const issue of issues.filter((one) => has(one, 'blocked') && !sim.story.touchedAt.has(one.number))) {
      if (marked(issue, 'notice').length === 0) yield `#${issue.number} is blocked without a reason.`;
    }
    if (!orderAt(world, Infinity).open) return;
    const open = world.github.pulls.filter((pull) => pull.state === 'OPEN' && ownerOf(world, pull));
    // What waits for a person holds no slot, but its pull request counts against `max-open-prs`.
    if (open.length >= 2 * Math.floor(config.slots / sim.shards)) return;
    for (const { number } of issues.filter((issue) => isPlainlyEligible(sim, issue))) {
      yield `#${number} is left in the queue.`;
    }
  },

  *atTheEnd({ world, story }) {
    for (const { name, item, archived, deleted } of world.cursor.agents) {
      if (!archived && !deleted && !story.touchedAt.has(item)) yield `${name} was never archived.`;
    }
    for (const pull of world.github.pulls.filter(({ mergedBy }) => mergedBy)) {
      const issue = issueOf(world, ownerOf(world, pull));
      if (issue?.state === 'OPEN' && !story.touchedAt.has(issue.number)) yield `#${issue.number} is merged, and open.`;
    }
  },
};

/** A writer's issue that nothing whatever holds back. */
export function isPlainlyEligible({ world, story, config }: Simulation, issue: Issue): boolean {
  const { number, state, labels } = issue;
  const { dependency } = story.opened.get(number) ?? {};
  const runs = poolRuns(world, number);
  const isApproved = !story.unasked.has(number) && ![...story.unapproved.values()].includes(number);
  return (
    state === 'OPEN' &&
    has(issue, 'ready', 'agent:new') &&
    labels.every((label) => /^(ready|agent:new|area:a|prio:P0|attempt:\d|refine:\d)$/.test(label)) &&
    isApproved &&
    // GitHub cannot tell which of the two came first within one second, and unknown means hold.
    !(story.approvedIn.has(number) && story.approvedIn.get(number) === story.strangerEditedIn.get(number)) &&
    (dependency === undefined || isDelivered(issueOf(world, dependency))) &&
    !world.github.pulls.some((pull) => pull.author === 'teammate' && pull.body === `Closes #${number}`) &&
    // Without its record the pool cannot know the pull request for its own, and says that it waits for it.
    !(story.erased.has(number) && openPullOf(world, number)) &&
    // A label from the pool's bot approves nothing by itself: it counts only beside the record's approval.
    !(story.erased.has(number) && wasQueuedByBot(issue)) &&
    !hasUnreportedPull(world, issue) &&
    // Too few for the breaker, and too few to have used up the issue's budget.
    runs.filter(({ stage }) => stage === 'implement').length < 2 &&
    (runs.length + 2) * CAP_USD <= config.budget['per-issue-usd'] &&
    runs.every(({ usd }) => usd <= CAP_USD)
  );
}

/** Only a branch that a dispatch reported is the pool's own. An agent that was deleted first leaves someone else's. */
function hasUnreportedPull(world: World, issue: Issue): boolean {
  const reported = marked(issue, 'record')[0]?.branch;
  const orphans = world.cursor.agents.filter(
    ({ item, deleted, branch }) => item === issue.number && deleted && branch !== reported,
  );
  return world.github.pulls.some(
    ({ state, head }) => state === 'OPEN' && orphans.some(({ branch }) => branch === head),
  );
}

function wasQueuedByBot(issue: Issue): boolean {
  const entry = has(issue, 'ready') ? 'ready' : 'agent:new';
  const labelling = issue.events.findLast(
    ({ __typename, label }) => __typename === 'LabeledEvent' && label.name === entry,
  );
  return labelling?.actor.endsWith('[bot]') === true;
}
