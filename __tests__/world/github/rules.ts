import { type Commit, diverge, mergeTrees } from './git.js';
import type { CheckRun, Status } from './run-state.js';
import { canWrite, type Pull, type Repo, type Review, type Rules } from './state.js';

type Context = CheckRun | Status;

const NO_RULES: Rules = {
  kind: 'classic',
  requiredChecks: [],
  strict: false,
  approvals: 0,
  conversationResolution: false,
  linearHistory: false,
  mergeQueue: false,
  mergeMethods: ['SQUASH', 'MERGE', 'REBASE'],
};

export function setRules(repo: Repo, rules: Partial<Rules>, branch = repo.defaultBranch): void {
  repo.rules.set(branch, { ...NO_RULES, ...rules });
}

export function rulesFor({ repo, base }: Pull): Rules {
  return repo.rules.get(base) ?? NO_RULES;
}

/** Superseded runs are among them. */
export function contexts(commit: Commit): Context[] {
  return [...commit.runs.flatMap(({ checks }) => checks), ...commit.statuses];
}

export function contextName(context: Context): string {
  return context.__typename === 'CheckRun' ? context.name : context.context;
}

function stateOf(context: Context): Status['state'] {
  if (context.__typename === 'StatusContext') return context.state;
  if (context.conclusion === null) return 'PENDING';
  return ['SUCCESS', 'SKIPPED', 'NEUTRAL'].includes(context.conclusion) ? 'SUCCESS' : 'FAILURE';
}

export function rollupState(commit: Commit): Status['state'] {
  const states = contexts(commit).map(stateOf);
  return (['ERROR', 'FAILURE', 'PENDING'] as const).find((state) => states.includes(state)) ?? 'SUCCESS';
}

/** By name. A dispatched run's checks satisfy no rule. */
function latestStates(commit: Commit): Map<string, Status['state']> {
  const counted = contexts(commit).filter((it) => it.__typename !== 'CheckRun' || it.run.event !== 'workflow_dispatch');
  return new Map(counted.map((context) => [contextName(context), stateOf(context)]));
}

export function latestOpinions(pull: Pull, writersOnly: boolean): Review[] {
  const opinions = pull.reviews.filter(
    (it) => it.state !== 'COMMENTED' && (!writersOnly || canWrite(pull.repo, it.author)),
  );
  return [...new Map(opinions.map((it) => [it.author, it])).values()].filter(({ state }) => state !== 'DISMISSED');
}

/** Null unless the rules ask for a review. */
export function reviewDecision(pull: Pull): 'APPROVED' | 'CHANGES_REQUESTED' | 'REVIEW_REQUIRED' | null {
  const { approvals } = rulesFor(pull);
  const opinions = latestOpinions(pull, true);
  if (approvals === 0) return null;
  if (opinions.some(({ state }) => state === 'CHANGES_REQUESTED')) return 'CHANGES_REQUESTED';
  return opinions.length >= approvals ? 'APPROVED' : 'REVIEW_REQUIRED';
}

export function mergeable(pull: Pull): 'MERGEABLE' | 'CONFLICTING' | 'UNKNOWN' {
  const { site, settings } = pull.repo;
  if (pull.state === 'MERGED' || site.clock.now() < pull.movedAt + settings.mergeableDelayMs) return 'UNKNOWN';
  return mergeTrees(pull.baseCommit, pull.headCommit).conflicts.length > 0 ? 'CONFLICTING' : 'MERGEABLE';
}

export function obstacle(pull: Pull): { status: string; message: string } | undefined {
  const rules = rulesFor(pull);
  const blocked = (message: string) => ({ status: 'BLOCKED', message });
  if (mergeTrees(pull.baseCommit, pull.headCommit).conflicts.length > 0)
    return { status: 'DIRTY', message: 'Pull Request is not mergeable' };
  if (pull.isDraft) return { status: 'DRAFT', message: 'Pull Request is still a draft' };
  if (rules.strict && !rules.mergeQueue && diverge(pull.baseCommit, pull.headCommit).behind.length > 0) {
    return { status: 'BEHIND', message: 'Head branch is not up to date with the base branch.' };
  }
  const states = latestStates(pull.headCommit);
  const unmet = rules.requiredChecks.find((name) => states.get(name) !== 'SUCCESS');
  if (unmet)
    return blocked(`Required status check "${unmet}" is ${states.get(unmet) === 'FAILURE' ? 'failing' : 'expected'}.`);
  if ((reviewDecision(pull) ?? 'APPROVED') !== 'APPROVED') {
    return blocked(`At least ${rules.approvals} approving review is required by reviewers with write access.`);
  }
  const isUnresolved = rules.conversationResolution && pull.threads.some(({ isResolved }) => !isResolved);
  return isUnresolved ? blocked('All comments must be resolved.') : undefined;
}

export function mergeStateStatus(pull: Pull): string {
  if (mergeable(pull) === 'UNKNOWN') return 'UNKNOWN';
  const isGreen = [...latestStates(pull.headCommit).values()].every((state) => state === 'SUCCESS');
  return obstacle(pull)?.status ?? (isGreen ? 'CLEAN' : 'UNSTABLE');
}
