import { branchFor } from '../engines/runner/title.js';
import { UserError } from '../model/errors.js';
import type { Worker } from './environment.js';
import { commitOf, type Git } from './git.js';

/** The working copy as the agent found it. */
export interface Checkout {
  git: Git;
  branch: string;
  /** The commits that GitHub has already. */
  known: string[];
  /** What the user's set-up steps left behind, which is no part of the work. */
  leftovers: string[];
}

/**
 * The workflow checks out the base, so that set-up steps run no agent's code. This moves on to the work's branch.
 * `undefined` when there is nothing to review, as with a fork's pull request.
 */
export async function checkOut(git: Git, { job }: Worker): Promise<Checkout | undefined> {
  const [base, branch] = await Promise.all(
    [job.base, job.branch].map((name) => name && commitOf(git, `refs/remotes/origin/${name}`)),
  );
  if (!base || (await git('rev-parse', '--is-shallow-repository')) === 'true') {
    throw new UserError(`The checkout lacks the history of ${job.base}. Give its step \`fetch-depth: 0\`.`);
  }
  if (job.stage === 'review' && !branch) return undefined;
  const start = branch || base;
  const local = job.branch ?? branchFor(job.item);
  await git('checkout', '--quiet', '--force', '-B', local, start, '--');
  const untracked = await git(
    'ls-files',
    '--others',
    '--exclude-standard',
    '--directory',
    '--no-empty-directory',
    '-z',
  );
  return { git, branch: local, known: [base, start], leftovers: untracked.split('\0').filter(Boolean) };
}
