import { CAP_USD } from '../setting.js';
import { issuesOf, marked, poolRuns } from '../view.js';
import type { Checker } from './checker.js';

export const fairness: Checker = {
  promise: "the pool's faults are not the issue's",

  /** An issue whose agents all did well, and that no person touched, has nothing to answer for. */
  *afterRun({ world, story, quirky, config }) {
    for (const issue of issuesOf(world)) {
      const { number, labels } = issue;
      if (quirky.has(number) || story.touchedAt.has(number)) continue;
      const runs = poolRuns(world, number);
      // Its next run has to fit its budget together with its review.
      const mayBeSpent =
        (runs.length + (config.review ? 2 : 1)) * CAP_USD > config.budget['per-issue-usd'] &&
        marked(issue, 'record')[0]?.needs?.startsWith('The budget for one issue');
      const penalty = labels.find((label) => label.startsWith('attempt:') || (label === 'blocked' && !mayBeSpent));
      if (penalty) yield `#${number} did nothing wrong, and has the label "${penalty}".`;
      if (runs.filter(({ stage }) => stage === 'implement').length > 1) yield `#${number} was implemented twice.`;
    }
  },
};
