import { GITHUB_ACTIONS, isAmong } from '../../model/actor.js';
import { MERGE_METHODS } from '../../model/config.js';
import { isExcusable } from '../../model/dispatch.js';
import { type ChangedFile, pathsOf } from '../../model/pull.js';
import { roundOf } from '../../model/record.js';
import { MINUTE } from '../../model/time.js';
import { park } from '../handover.js';
import { type Step, unknown, waits } from '../step.js';
import { baseChecks, lastCheckAt, namesOf } from './checks.js';
import { reasonForPerson } from './diff.js';
import { fixOrBlock, type Gated, MACHINE_DEADLINE_MS, quietMs, waitFor, wishToAct } from './gated.js';

/** Updates are not the pull request's fault, so they have a ceiling of their own, as long as they push. */
const MAX_UPDATES = 10;
const MAX_MERGE_TRIES = 3;
/** GitHub goes on calling a pull request blocked for a moment after its last check has passed. */
const RULES_SETTLE_MS = 2 * MINUTE;

/** The commit is green and reviewed. What is left is whether the pool may merge it, and whether it still fits. */
export function merge(gated: Gated): Step {
  const { context, record, pull } = gated;
  if (pull.queue === 'entered') {
    // GitHub does not say when a person added it, so that wait is theirs.
    if (!record.mergeTries) return { record, awaits: 'person', why: `#${pull.number} is in the merge queue.` };
    return waitFor(gated, 'the merge queue', 'Look at the queue.', record.mergeTries.at);
  }
  if (context.config.merge === 'human') return leaveToPerson(gated, 'human', 'has passed the gate');
  if (pull.baseRewritten)
    return leaveToPerson(gated, 'rewritten', `may bring back what a force-push has removed from ${pull.base}`);
  const diff = context.need('diff', { pull: pull.number, commit: pull.head });
  if (!diff) return unknown(record, 'its changed files');
  const reason = reasonForPerson(diff, pull.changedFiles, context.config.protectedPaths);
  if (reason) return leaveToPerson(gated, 'diff', reason);
  return awaitApproval(gated) ?? awaitBase(gated, diff) ?? awaitRules(gated) ?? land(gated);
}

export function updateBranch(gated: Gated, because: string): Step {
  const { context, record, pull } = gated;
  const fruitless = roundOf(record).filter((run) => run.cause === 'behind' && !run.end.pushed && !isExcusable(run));
  const limit = fruitless.length >= context.config.limits.fixes ? fruitless.length : MAX_UPDATES;
  return fixOrBlock(gated, 'behind', limit, { what: `#${pull.number} is behind, and ${because}` });
}

/** A base that was red stays so until its next verdict is in. */
export function isBaseRed({ context, base }: Gated): boolean {
  const wasRed = context.snapshot.troubles.base !== undefined;
  return baseChecks(base, 'failed').length > 0 || (wasRed && baseChecks(base, 'pending').length > 0);
}

export function heldByRedBase({ context, record, pull, base }: Gated): Step {
  const failed = baseChecks(base, 'failed');
  const message =
    failed.length > 0
      ? `${pull.base} fails ${namesOf(failed)}, so merges are paused and no fix is spent on that. Make it green again.`
      : (context.snapshot.troubles.base?.message ?? '');
  const retesting = failed.length === 0 && context.now - lastCheckAt(base.checks) < MACHINE_DEADLINE_MS;
  const needs = `#${pull.number} waits for ${pull.base} to be green.`;
  return {
    record: { ...record, needs },
    awaits: retesting ? 'ci' : 'person',
    why: needs,
    trouble: { kind: 'base', message },
  };
}

function leaveToPerson({ context, record, pull }: Gated, key: string, what: string, quote?: string): Step {
  const next = 'Look it over and merge it yourself.';
  return park(context, record, { key, what: `Pull request #${pull.number} ${what}.`, quote, next });
}

function awaitApproval({ context, record, pull }: Gated): Step | undefined {
  const objector = pull.changeRequests[0];
  if (!objector && pull.reviewDecision !== 'REVIEW_REQUIRED' && pull.reviewDecision !== 'CHANGES_REQUESTED') {
    return undefined;
  }
  return park(context, record, {
    key: objector ? `approval:${objector.id}` : 'approval',
    what: `Pull request #${pull.number} has passed the gate and needs ${objector?.author?.login ?? 'a person'}'s approval.`,
    next: 'Approve it, and the pool merges it.',
  });
}

/** Its checks ran against an older base. That matters where the base is red, strict, or has changed the same files. */
function awaitBase(gated: Gated, diff: ChangedFile[]): Step | undefined {
  const { context, record, pull, base } = gated;
  if (pull.mergeState === 'BEHIND') return updateBranch(gated, `${pull.base} requires it to be up to date.`);
  const distance = context.need('distance', { base: pull.base, commit: pull.head });
  if (!distance) return unknown(record, 'how far behind it is');
  if (distance.behind === 0) return undefined;
  if (isBaseRed(gated)) return heldByRedBase(gated);
  if (pull.queue === 'required') return undefined;

  // Each comparison is a request, and the next merge outdates it. So only the first in line has one made.
  const comparison = { base: base.head, commit: pull.head };
  const { facts } = context.snapshot;
  if (context.merging.size > 0 && !facts.tried('baseChanges', comparison)) return waits(record, 'Waits for its turn.');
  if (!facts.tried('baseChanges', comparison)) context.merging.add(record.item);
  const changed = context.need('baseChanges', comparison);
  if (changed === undefined) return unknown(record, `what has changed on ${pull.base}`);
  const own = new Set(diff.flatMap(pathsOf));
  const shared = changed ? changed.find((path) => own.has(path)) : 'a great many files';
  return shared === undefined ? undefined : updateBranch(gated, `${pull.base} has changed ${shared} too.`);
}

function awaitRules(gated: Gated): Step | undefined {
  const { context, record, pull, base } = gated;
  if (pull.mergeable === 'UNKNOWN' || pull.mergeState === 'UNKNOWN') {
    return waitFor(gated, 'GitHub to say whether it can be merged', 'Close and reopen it.', base.movedAt);
  }
  if (pull.mergeState !== 'BLOCKED' || pull.queue === 'required') return undefined;
  if (quietMs(gated) < RULES_SETTLE_MS) return waitFor(gated, "the branch's rules", 'Satisfy them.');
  const threads = pull.openThreads.length > 0;
  return park(context, record, {
    key: 'rules',
    what: `Pull request #${pull.number} has passed the gate, but a rule of ${pull.base} still blocks it.`,
    next: `${threads ? 'Resolve its conversations' : 'Do what its merge box asks'}, and the pool merges it.`,
  });
}

function land(gated: Gated): Step {
  const { context, record, pull, base } = gated;
  const tries = record.mergeTries?.commit === pull.head ? record.mergeTries : undefined;
  if (tries && tries.count >= MAX_MERGE_TRIES) {
    return leaveToPerson(gated, 'refused', `was turned down by GitHub ${tries.count} times`, record.refusal);
  }
  if (tries && context.now - tries.at < tries.count * MINUTE)
    return waitFor(gated, 'another try', 'Merge it.', tries.at);

  const pinned = { pullId: pull.id, commit: pull.head };
  if (pull.queue === 'required') {
    if (isAmong(context.snapshot.viewer, [GITHUB_ACTIONS])) {
      return leaveToPerson(gated, 'queue', 'has passed the gate, but the default token may not use the merge queue');
    }
    return wishToAct(record, `Added #${pull.number} to the merge queue.`, { kind: 'enqueue', ...pinned });
  }
  const wanted = context.config.merge === 'auto' ? MERGE_METHODS : [context.config.merge];
  const method = wanted.find((candidate) => base.methods.includes(candidate));
  if (!method)
    return leaveToPerson(
      gated,
      'method',
      `has passed the gate, but ${pull.base} does not allow ${wanted.join(' or ')}`,
    );
  return wishToAct(record, `Merged #${pull.number} at ${pull.head.slice(0, 7)} by ${method}.`, {
    kind: 'merge',
    ...pinned,
    method,
  });
}

export function wantsToLand({ wish }: Step): boolean {
  return wish?.kind === 'act' && (wish.action.kind === 'merge' || wish.action.kind === 'enqueue');
}
