import { z } from 'zod';
import type { Reader, Selection } from '../../github/reader.js';
import { at, nodes } from '../../github/shapes.js';
import type { WorkerRun } from './runs.js';
import { branchesFor, itemOf } from './title.js';

/** The descriptions of this repository's pull requests from a branch. */
export function selectPullsFrom(branch: string): Selection<string[]> {
  const pull = z.object({ body: z.string(), isCrossRepository: z.boolean() });
  return {
    name: 'PullsFromBranch',
    fields: 'pullRequests(last: 100, headRefName: $branch) { nodes { body isCrossRepository } }',
    variables: { branch: ['String!', branch] },
    shape: at('pullRequests', nodes(pull)).transform((all) =>
      all.flatMap((it) => (it.isCrossRepository ? [] : it.body)),
    ),
  };
}

/** The branch of the pull request that a run opened, which links to it, for a run whose result has been lost. */
export async function publishedBranch(reader: Reader, { id, title, url }: WorkerRun): Promise<string | undefined> {
  const branches = title ? branchesFor(itemOf(title), id) : [];
  const bodies = await Promise.all(branches.map((branch) => reader.read(selectPullsFrom(branch))));
  return branches.find((_, index) => bodies[index]?.some((body) => body.includes(`(${url})`)));
}
