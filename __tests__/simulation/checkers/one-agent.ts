import { liveRuns, poolRuns } from '../view.js';
import type { Checker } from './checker.js';

export const oneAgent: Checker = {
  promise: 'one agent per item',

  *afterStart({ world }, started) {
    const live = liveRuns(world, started.item);
    if (live.length > 1) yield `${live.map(({ name }) => name).join(' and ')} are at work at once.`;
    // An agent that a person deleted before the pool had heard of it cannot be told from one that never started.
    const same = poolRuns(world).filter(({ name, agent }) => name === started.name && !agent.deleted);
    if (same.length > 1) yield `${started.name} has been run twice.`;
  },
};
