import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../model/errors.js';
import { backoffMs, withRetries } from '../net/transport.js';
import type { Worker } from './environment.js';
import { addedText, commitOf, type Git, gitIn } from './git.js';

const WORKFLOWS = '.github/workflows';
const INCOMING = 'refs/incoming';

/** The work has been paid for, so it is worth two and a half minutes of waiting. */
const PATIENCE = 30;

/** GitHub did not answer, or would not have the token. That is no fault of the work's. */
export class Unreachable extends Error {}

export interface Candidates {
  /** In order of preference. */
  branches: string[];
  /** Whether the first is the work's own branch, to be built on. Otherwise a name that is in use is passed over. */
  continues: boolean;
}

/**
 * Checks the bundle's commits and pushes them without force. Answers with their branch.
 * The repository is bare, so no file of the agent's or of the project's is ever written out, let alone run.
 */
export async function pushBundle(worker: Worker, bundle: string, { branches, continues }: Candidates): Promise<string> {
  const { job, remote, token, transport } = worker;
  const git = gitIn(await mkdtemp(join(worker.folders.temp, 'publish-')), worker.env, {
    'http.extraHeader': `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`,
  });
  const online = (...args: string[]): Promise<string> =>
    withRetries(
      transport,
      () => git(...args),
      (error, attempt) => (isRejection(error) ? undefined : PATIENCE * backoffMs(attempt)),
    ).catch((cause: Error) => {
      throw isRejection(cause) ? cause : new Unreachable(cause.message, { cause });
    });
  await git('init', '--quiet', '--bare');
  const listing = await online('ls-remote', remote, ...branches.map((name) => `refs/heads/${name}`));
  const tips = new Map(listing.split('\n').map((line) => line.split('\trefs/heads/').reverse() as [string, string]));
  const sources = [job.base, ...(continues ? branches.filter((name) => tips.has(name)) : [])];
  await online(
    'fetch',
    '--quiet',
    '--no-tags',
    remote,
    ...sources.map((name) => `refs/heads/${name}:refs/heads/${name}`),
  );
  await git('fetch', '--quiet', '--no-tags', '--no-recurse-submodules', bundle, `HEAD:${INCOMING}`);

  const known = sources.map((name) => `refs/heads/${name}`);
  await inspect(git, worker, known);
  const head = await commitOf(git, INCOMING);
  const branch = branches.find((name) => continues || (tips.get(name) ?? head) === head);
  if (!branch || branch === job.base) throw new UserError(`None of ${branches.join(', ')} is free to be pushed to.`);
  await online('push', '--quiet', remote, `${INCOMING}:refs/heads/${branch}`);
  return branch;
}

/** Git's own words for a push that arrived and was turned down. */
function isRejection({ message }: Error): boolean {
  return /\[(?:remote )?rejected\]/.test(message);
}

/** `known` is the base, and then the work's branch if it exists. */
async function inspect(git: Git, { secrets }: Worker, known: string[]): Promise<void> {
  const [base = '', ...own] = known;
  const fork = await git('merge-base', base, INCOMING).catch((cause: unknown) => {
    throw new UserError('Its commits share no history with the base.', { cause });
  });
  // A pushed workflow runs at once, with the repository's secrets, before anyone has read it.
  const [after, ...before] = await Promise.all([INCOMING, fork, ...own].map((it) => git('ls-tree', it, WORKFLOWS)));
  if (!before.includes(after ?? '')) throw new UserError(`It changes ${WORKFLOWS}, which only a person may push.`);
  const paths = await git(
    'log',
    '--format=',
    '--name-only',
    '--diff-merges=combined',
    '-z',
    INCOMING,
    '--not',
    ...known,
  );
  if (/(?:^|[\0\n/\\])(?:\.git|\.\.)(?:[\0/\\]|$)/i.test(paths)) {
    throw new UserError('It holds a path that leads out of the working copy or into .git.');
  }
  const secret = secrets.foundIn(await addedText(git, INCOMING, known));
  if (secret) throw new UserError(`Its commits hold ${secret}.`);
}
