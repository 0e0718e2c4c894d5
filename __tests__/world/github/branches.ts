import { type Commit, diverge, mergeTrees, sha, type Tree } from './git.js';
import { logEvent, revise, reviseQuietly } from './items.js';
import { found, Refusal } from './refusal.js';
import { commitAt, trigger } from './runs.js';
import { type By, MAINTAINER, type Pull, type Repo, stamp } from './state.js';

export interface Push extends By {
  /** Null deletes the file. */
  files?: Record<string, string | null>;
  /** Where a new branch starts; the default branch unless given. */
  from?: string;
  message?: string;
}

export function newCommit(repo: Repo, parents: Commit[], tree: Tree, author: string, message: string): Commit {
  const serial = ++repo.site.lastId;
  const details = { repo, oid: sha(`commit ${serial}`), serial, parents, tree, author, message };
  const commit: Commit = { __typename: 'Commit', ...details, committedAt: stamp(repo), runs: [], statuses: [] };
  repo.commits.set(commit.oid, commit);
  return commit;
}

/** A pull request with a conflict has no merge commit to test, so nothing runs. */
export function testPull(pull: Pull, actor: string, workflows = pull.repo.workflows): void {
  const { tree, conflicts } = mergeTrees(pull.baseCommit, pull.headCommit);
  const details = { event: 'pull_request', ref: pull.head, actor, tree, title: pull.title, skipped: pull.isDraft };
  if (conflicts.length === 0) trigger(pull.headCommit, details, workflows);
}

/** Points the branch at the commit, which need not descend from its head. */
export function moveBranch(repo: Repo, branch: string, commit: Commit, { by = MAINTAINER }: By = {}): Commit {
  repo.branches.set(branch, commit);
  const movedAt = repo.site.clock.now();
  for (const pull of repo.pulls.filter(({ state }) => state === 'OPEN')) {
    const isForced = pull.base === branch && diverge(commit, pull.baseCommit).ahead.length > 0;
    if (isForced) logEvent(pull, 'BaseRefForcePushedEvent', by);
    if (pull.base === branch) reviseQuietly(pull, { baseCommit: commit, movedAt });
    if (pull.head !== branch) continue;
    revise(pull, { headCommit: commit, movedAt, isInMergeQueue: false });
    testPull(pull, by);
  }
  trigger(commit, { event: 'push', ref: branch, actor: by });
  return commit;
}

function withFiles(tree: Tree, files: Push['files']): Tree {
  return Object.fromEntries(Object.entries({ ...tree, ...files }).filter(([, content]) => content !== null)) as Tree;
}

export function push(repo: Repo, branch: string, options: Push = {}): Commit {
  const { files, by = MAINTAINER, from = repo.defaultBranch, message = `Change ${branch}` } = options;
  const parent = repo.branches.get(branch) ?? commitAt(repo, from);
  return moveBranch(repo, branch, newCommit(repo, [parent], withFiles(parent.tree, files), by, message), { by });
}

export function setFile(
  repo: Repo,
  path: string,
  content: string | null,
  options: By & { branch?: string } = {},
): Commit {
  return push(repo, options.branch ?? repo.defaultBranch, { files: { [path]: content }, by: options.by });
}

export function createBranch(repo: Repo, branch: string, options: By & { from?: string } = {}): Commit {
  if (repo.branches.has(branch))
    throw new Refusal(`A ref named "refs/heads/${branch}" already exists in the repository.`);
  return moveBranch(repo, branch, commitAt(repo, options.from ?? repo.defaultBranch), options);
}

/** The open pull request from that branch, or else its latest. */
export function pullFor(repo: Repo, branch: string): Pull | undefined {
  const pulls = repo.pulls.filter(({ head }) => head === branch);
  return pulls.find(({ state }) => state === 'OPEN') ?? pulls.at(-1);
}

/** Conflicts are resolved in favour of `files`, then of the branch. A branch that is up to date stays as it is. */
export function mergeBaseInto(
  repo: Repo,
  branch: string,
  options: By & Pick<Push, 'files'> & { base?: string } = {},
): Commit {
  const { by = MAINTAINER, base = pullFor(repo, branch)?.base ?? repo.defaultBranch } = options;
  const [head, other] = [commitAt(repo, branch), commitAt(repo, base)];
  if (diverge(other, head).behind.length === 0) return head;
  const tree = withFiles(mergeTrees(other, head).tree, options.files);
  return moveBranch(repo, branch, newCommit(repo, [head, other], tree, by, `Merge ${base} into ${branch}`), { by });
}

export function markClosed(pull: Pull, by: string, state: 'CLOSED' | 'MERGED' = 'CLOSED'): void {
  revise(pull, { state, closedAt: stamp(pull.repo), isInMergeQueue: false });
  logEvent(pull, 'ClosedEvent', by);
}

/** Closes the pull requests from it and into it. */
export function deleteBranch(repo: Repo, branch: string, { by = MAINTAINER }: By = {}): void {
  found(repo.branches.get(branch), `a ref '${branch}'`);
  if (branch === repo.defaultBranch || repo.rules.has(branch)) throw new Refusal('Cannot delete this protected branch');
  repo.branches.delete(branch);
  for (const pull of repo.pulls) {
    if (pull.state === 'OPEN' && [pull.head, pull.base].includes(branch)) markClosed(pull, by);
  }
}
