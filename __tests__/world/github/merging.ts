import { deleteBranch, markClosed, moveBranch, newCommit } from './branches.js';
import { type Commit, mergeTrees } from './git.js';
import { closeIssue } from './issues.js';
import { closingIssues, logEvent, pull, revise } from './items.js';
import { Refusal } from './refusal.js';
import { obstacle, rulesFor } from './rules.js';
import { ACTIONS_BOT, type By, MAINTAINER, type MergeMethod, type Pull, type Repo } from './state.js';

interface Merge extends By {
  method?: MergeMethod;
  expectedHeadOid?: string;
  /** An administrator's way past the branch's rules. */
  bypass?: boolean;
}

function allowedMethods(target: Pull): MergeMethod[] {
  const { mergeMethods, linearHistory } = rulesFor(target);
  return target.repo.settings.mergeMethods.filter(
    (it) => mergeMethods.includes(it) && !(linearHistory && it === 'MERGE'),
  );
}

function checkMergeable(target: Pull, { expectedHeadOid, bypass }: Merge): void {
  if (target.state !== 'OPEN') throw new Refusal('Pull Request is not mergeable');
  if (expectedHeadOid && expectedHeadOid !== target.headCommit.oid) {
    throw new Refusal('Head branch was modified. Review and try the merge again.');
  }
  const problem = obstacle(target);
  if (problem && (!bypass || problem.status === 'DIRTY')) throw new Refusal(problem.message);
}

function land(target: Pull, by: string, method?: MergeMethod): Commit {
  const { repo, baseCommit, headCommit } = target;
  const parents = method === 'MERGE' ? [baseCommit, headCommit] : [baseCommit];
  const message = `${target.title} (#${target.number})`;
  const commit = newCommit(repo, parents, mergeTrees(baseCommit, headCommit).tree, target.author, message);
  revise(target, { mergedBy: by, mergeCommit: commit });
  logEvent(target, 'MergedEvent', by);
  markClosed(target, by, 'MERGED');
  moveBranch(repo, target.base, commit, { by });
  if (by !== ACTIONS_BOT || repo.settings.actionsMergesCloseIssues) {
    for (const issue of closingIssues(target)) closeIssue(issue.repo, issue.number, { by, closer: target });
  }
  if (repo.settings.deleteBranchOnMerge) deleteBranch(repo, target.head, { by });
  return commit;
}

export function mergePull(repo: Repo, number: number, options: Merge = {}): Commit {
  const target = pull(repo, number);
  const { by = MAINTAINER, method = allowedMethods(target)[0] } = options;
  checkMergeable(target, options);
  if (rulesFor(target).mergeQueue && !options.bypass) throw new Refusal('Changes must be made through the merge queue');
  if (!method || !allowedMethods(target).includes(method))
    throw new Refusal(`Merge method ${method} is not allowed on this repository.`);
  return land(target, by, method);
}

/** After `mergeQueueMs` it merges or, if it conflicts or fails CI with the base of that time, leaves the queue. */
export function enqueuePull(repo: Repo, number: number, options: Merge = {}): void {
  const target = pull(repo, number);
  const { by = MAINTAINER } = options;
  if (by === ACTIONS_BOT) throw new Refusal('Resource not accessible by integration', 'FORBIDDEN');
  if (!rulesFor(target).mergeQueue) throw new Refusal('The base branch has no merge queue');
  if (target.isInMergeQueue) throw new Refusal('Pull request is already in the queue');
  checkMergeable(target, options);
  revise(target, { isInMergeQueue: true });
  const commit = target.headCommit;
  repo.site.clock.after(repo.settings.mergeQueueMs, () => {
    if (!target.isInMergeQueue || target.headCommit !== commit) return;
    const { tree, conflicts } = mergeTrees(target.baseCommit, commit);
    const jobs = repo.workflows.filter(({ on }) => on.includes('pull_request')).flatMap((it) => it.jobs);
    const outcomes = jobs.map((job) => job.outcome({ tree, commit, attempt: 1 }));
    const fails = outcomes.some((it) => (typeof it === 'string' ? it : it.conclusion) === 'FAILURE');
    if (conflicts.length > 0 || fails) revise(target, { isInMergeQueue: false });
    else land(target, by, allowedMethods(target)[0]);
  });
}
