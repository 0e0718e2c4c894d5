import { join } from 'node:path';
import type { Checkout } from './checkout.js';
import type { Worker } from './environment.js';
import { addedText } from './git.js';
import { FILES } from './handover.js';

/** Commits what the agent left and bundles the new commits. Answers with the secret that forbids it, if one does. */
export async function bundleWork(checkout: Checkout, worker: Worker, finished: boolean): Promise<string | undefined> {
  const { git, known } = checkout;
  // Committing a merge that was cut short would keep its conflict markers.
  if (!finished && (await git('ls-files', '--unmerged'))) await git('reset', '--hard');
  await commitRest(checkout, `Work on #${worker.job.item} (${worker.job.name})`);
  if ((await git('rev-list', '--count', 'HEAD', '--not', ...known, '--')) === '0') return undefined;
  const secret = worker.secrets.foundIn(await addedText(git, 'HEAD', known));
  if (!secret) await git('bundle', 'create', join(worker.folders.handover, FILES.commits), 'HEAD', '--not', ...known);
  return secret;
}

async function commitRest({ git, leftovers }: Checkout, message: string): Promise<void> {
  await git('add', '--all', '--', '.', ...leftovers.map((path) => `:(exclude,literal)${path}`));
  const staged = await git('diff', '--cached', '--name-only');
  const merging = await git('rev-list', '--ignore-missing', '--max-count=1', 'MERGE_HEAD', '--');
  if (staged || merging) await git('commit', '--quiet', '--message', message);
}
