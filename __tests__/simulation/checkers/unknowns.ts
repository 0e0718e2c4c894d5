import { isDelivered, issueOf, issuesOf, liveRuns, poolRuns } from '../view.js';
import { isAdmission } from './bounds.js';
import type { Checker } from './checker.js';
import { isPlainlyEligible } from './progress.js';

/** A read that is taken for "no CI" shows as a breach of the gate. */
export const unknowns: Checker = {
  promise: 'unknown means hold',

  *afterWrite(sim, { name, input }, sight) {
    const { world, story } = sim;
    if (name === 'createPullRequest') {
      const before = world.github.pulls.filter(
        ({ head, bornAt }) => head === input.headRefName && bornAt < sight.since,
      );
      if (before.some(({ state }) => state === 'OPEN')) yield `${input.headRefName} was taken to have no pull request.`;
    }
    if (name !== 'addComment') return;
    const { number } = world.github.site.nodes.get(input.subjectId) ?? {};
    if (input.body.includes('with nothing pushed.') && !story.touchedAt.has(number)) {
      const last = poolRuns(world, number).at(-1);
      if (last?.agent.branch && last.stage === 'implement') yield `${last.name} was taken to have pushed nothing.`;
    }
    const isEnd = input.body.startsWith('<!-- agent-pool:command') && input.body.includes('The queue is empty.');
    if (!isEnd || sight.orders.length > 1 || sight.orders[0].bounds.onlyLabel) return;
    const isOld = (issue) => issue.updatedAt + 1000 < sight.since && !story.opened.get(issue.number)?.dependency;
    const left = issuesOf(world).find((issue) => isOld(issue) && isPlainlyEligible(sim, issue));
    if (left) yield `The queue was taken to be empty, with #${left.number} in it.`;
    const live = liveRuns(world).find(({ createdAt, item }) => createdAt < sight.since && !story.erased.has(item));
    if (live) yield `The pool was taken to be idle, with ${live.name} at work.`;
  },

  *afterStart(sim, started, sight) {
    const { dependency } = sim.story.opened.get(started.item) ?? {};
    if (!dependency || !isAdmission(sim, started) || sight.isStirred(dependency)) return;
    const isMerged = sim.world.github.pulls.some((pull) => pull.mergedBy && pull.head.includes(`-i${dependency}-`));
    if (!isMerged && !isDelivered(issueOf(sim.world, dependency)))
      yield `${started.name} started before #${dependency}.`;
  },
};
