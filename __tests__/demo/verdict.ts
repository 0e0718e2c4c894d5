import { isDeepStrictEqual } from 'node:util';
import type { World } from '../world/world.js';
import type { Story } from './backlog.js';

/** How the world differs from what the stories foretell. It asks GitHub and Cursor, not the pool's own report. */
export function surprises({ github, cursor }: World, stories: Story[]): string[] {
  const mergeOf = (number: number) =>
    github.pulls.find(({ state, body }) => state === 'MERGED' && body.endsWith(`Closes #${number}`));

  const endingOf = (number: number) => {
    const { state, labels } = github.issue(number);
    if (state === 'CLOSED' && labels.includes('done') && mergeOf(number)) return 'merged';
    if (state === 'OPEN' && labels.includes('blocked')) return 'blocked';
    return state === 'OPEN' && cursor.runsFor(number).length === 0 ? 'untouched' : 'unfinished';
  };

  return stories.flatMap(({ ending, stages, after }, index) => {
    const number = index + 1;
    const runs = cursor.runsFor(number);
    const ran = runs.map(({ stage }) => stage).filter((stage) => stage !== 'follow-ups');
    const waited = after === undefined || runs[0]?.createdAt >= new Date(mergeOf(after)?.closedAt ?? NaN).getTime();
    return [
      endingOf(number) !== ending && `#${number} is ${endingOf(number)}, not ${ending}.`,
      !isDeepStrictEqual(ran, stages) && `#${number} went through [${ran}], not [${stages}].`,
      !waited && `#${number} did not start after #${after} had merged.`,
    ].filter((surprise) => surprise !== false);
  });
}
