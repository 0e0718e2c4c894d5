import { liveRuns, poolRuns } from '../view.js';
import type { Checker } from './checker.js';

export const oneAgent: Checker = {
  promise: 'one agent per item',

  *afterStart({ world, story }, started) {
    const live = liveRuns(world, started.item);
    if (live.length > 1) yield `${live.map(({ name }) => name).join(' and ')} are at work at once.`;
    const same = poolRuns(world).filter((run) => run.name === started.name && !story.vanished.has(run));
    if (same.length > 1) yield `${started.name} has been run twice.`;
  },
};
