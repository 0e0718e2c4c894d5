import { join } from 'node:path';
import type { Checkout } from './checkout.js';
import type { Worker } from './environment.js';
import { addedText } from './git.js';
import { FILES } from './handover.js';

/** Commits what the agent left and bundles the new commits. Answers with the secret that forbids it, if one does. */
export async function bundleWork(checkout: Checkout, worker: Worker, finished: boolean): Promise<string | undefined> {
  const { git, branch, known } = checkout;
  const hasNewCommits = async (ref: string): Promise<boolean> =>
    (await git('rev-list', '--ignore-missing', '--max-count=1', ref, '--not', ...known, '--')) !== '';
  // The agent may have been stopped while it looked at another commit, such as the base.
  if (!(await hasNewCommits('HEAD')) && (await hasNewCommits(`refs/heads/${branch}`)))
    await git('checkout', '--quiet', '--force', branch, '--');
  // Committing a merge that was cut short would keep its conflict markers.
  if (!finished && (await git('ls-files', '--unmerged'))) await git('reset', '--hard');
  await commitRest(checkout, `Work on #${worker.job.item} (${worker.job.name})`);
  if (!(await hasNewCommits('HEAD'))) return undefined;
  const secret = worker.secrets.foundIn(await addedText(git, 'HEAD', known));
  if (!secret) await git('bundle', 'create', join(worker.folders.handover, FILES.commits), 'HEAD', '--not', ...known);
  return secret;
}

async function commitRest({ git, leftovers }: Checkout, message: string): Promise<void> {
  await git('add', '--all');
  // Not excluded above, since git refuses to exclude a path that the agent has since put in `.gitignore`.
  if (leftovers.length > 0) await git('reset', '--quiet', '--', ...leftovers.map((path) => `:(literal)${path}`));
  const staged = await git('diff', '--cached', '--name-only');
  const merging = await git('rev-list', '--ignore-missing', '--max-count=1', 'MERGE_HEAD', '--');
  if (staged || merging) await git('commit', '--quiet', '--message', message);
}
