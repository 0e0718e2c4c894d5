import { CAP_USD } from '../setting.js';
import { issuesOf, poolRuns } from '../view.js';
import type { Checker } from './checker.js';

export const fairness: Checker = {
  promise: "the pool's faults are not the issue's",

  /** An issue whose agents all did well, and that no person touched, has nothing to answer for. */
  *afterRun({ world, story, quirky, config }) {
    for (const { number, labels } of issuesOf(world)) {
      if (quirky.has(number) || story.touchedAt.has(number)) continue;
      const runs = poolRuns(world, number);
      const mayBeSpent = (runs.length + 1) * CAP_USD > config.budget['per-issue-usd'];
      const penalty = labels.find((label) => label.startsWith('attempt:') || (label === 'blocked' && !mayBeSpent));
      if (penalty) yield `#${number} did nothing wrong, and has the label "${penalty}".`;
      if (runs.filter(({ stage }) => stage === 'implement').length > 1) yield `#${number} was implemented twice.`;
    }
  },
};
