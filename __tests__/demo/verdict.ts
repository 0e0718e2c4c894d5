import { isDeepStrictEqual } from 'node:util';
import type { World } from '../world/world.js';
import { type Story, withOffspring } from './backlog.js';

/** How the world differs from what the stories foretell. It asks GitHub and Cursor, not the pool's own report. */
export function surprises({ github, cursor }: World, stories: Story[]): string[] {
  const mergeOf = (number: number) =>
    github.pulls.find(({ state, body }) => state === 'MERGED' && body.endsWith(`Closes #${number}`));

  const endingOf = (number: number) => {
    const { state, labels } = github.issue(number);
    if (state === 'CLOSED' && labels.includes('done')) return mergeOf(number) ? 'merged' : 'split';
    if (state === 'OPEN' && labels.includes('blocked')) return 'blocked';
    return state === 'OPEN' && cursor.runsFor(number).length === 0 ? 'untouched' : 'unfinished';
  };

  return withOffspring(stories).flatMap((story) => {
    const { title, ending, stages, after } = story;
    const number = stories.includes(story)
      ? stories.indexOf(story) + 1
      : github.issues().find((issue) => issue.title === title)?.number;
    if (number === undefined) return `"${title}" was never opened.`;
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
