import type { Check } from '../../model/pull.js';
import { MINUTE } from '../../model/time.js';
import { type Step, unknown, wishFor } from '../step.js';
import { baseChecks, type Ci, failedOnBase, namesOf } from './checks.js';
import { fixesFor, fixOrBlock, type Gated, quietMs, waitFor } from './gated.js';
import { heldByRedBase, isBaseRed, updateBranch } from './merge.js';

/** After the pool's own repair, CI that has not begun by now never will. */
const CI_STARTS_WITHIN_MS = 5 * MINUTE;
/** A busy base is always testing something, so a red pull request waits only so long for its verdict. */
const BASE_VERDICT_MS = 15 * MINUTE;
/** Repairs and releases of held runs together. */
const MAX_NUDGES = 6;

/** The pull request is not green. Only a failure of its own costs it a fix. */
export function awaitCi(gated: Gated, ci: Exclude<Ci, { state: 'green' | 'none' }>): Step {
  const { record, pull } = gated;
  switch (ci.state) {
    case 'pending': {
      const step = waitFor(gated, ci.why, 'Run the checks again.');
      // A machine is at work on it again, so it no longer waits for a person, and takes its slot back.
      return step.awaits === 'ci' ? { ...step, record: { ...record, needs: undefined } } : step;
    }
    case 'absent':
      if (record.repairs && quietMs(gated) >= CI_STARTS_WITHIN_MS && fixesFor(record, 'no-ci') === 0) {
        return wishFor(record, `Asked an agent to start CI on #${pull.number}.`, { stage: 'fix', cause: 'no-ci' });
      }
      return waitFor(gated, ci.why, 'Get CI to run on it or, if this repository has none, set "ci: none".');
    case 'held':
      return (
        releaseOwnRuns(gated, ci.checks) ??
        setupFault(gated, 'waits for approval', 'Approve the runs, and let its author run workflows without approval.')
      );
    case 'unstarted':
      return setupFault(
        gated,
        'failed before any step ran',
        "Check the account's Actions billing and the workflow's syntax, then run the checks again.",
      );
    case 'red':
      return red(gated, ci.checks);
  }
}

/** GitHub holds the runs of a pull request that the default token opened. */
function releaseOwnRuns({ context, record, pull }: Gated, held: Check[]): Step | undefined {
  if (!record.repairs || record.repairs >= MAX_NUDGES || context.snapshot.orders.paused) return undefined;
  const runIds = [...new Set(held.flatMap(({ workflow }) => workflow?.runId ?? []))];
  return {
    record: { ...record, repairs: record.repairs + 1 },
    awaits: 'ci',
    why: `#${pull.number} waits for CI to start.`,
    did: [`Approved the CI runs that GitHub held on #${pull.number}.`],
    action: { kind: 'release-ci', runIds },
  };
}

function setupFault({ record, pull }: Gated, fault: string, remedy: string): Step {
  const message = `CI on #${pull.number} ${fault}, so nothing new starts. ${remedy}`;
  return { record: { ...record, needs: message }, awaits: 'person', why: message, trouble: { kind: 'ci', message } };
}

function red(gated: Gated, failed: Check[]): Step {
  const { context, record, pull, base } = gated;
  const failsOnBase = failedOnBase(base).some(({ name }) => failed.some((check) => check.name === name));
  const pendingOnBase = baseChecks(base, 'pending');
  if (failsOnBase || (pendingOnBase.length > 0 && isBaseRed(gated))) {
    return heldByRedBase({ ...gated, record: { ...record, inheritedRed: pull.head } });
  }
  if (
    pendingOnBase.some(({ name }) => failed.some((check) => check.name === name)) &&
    quietMs(gated) < BASE_VERDICT_MS
  ) {
    return { record, awaits: 'ci', why: `#${pull.number} is red, and waits to see whether ${pull.base} is too.` };
  }
  if (record.inheritedRed === pull.head) {
    const distance = context.need('distance', { base: pull.base, commit: pull.head });
    if (!distance) return unknown(record, 'how far behind it is');
    if (distance.behind > 0) return updateBranch(gated, `${pull.base} is green again.`);
  }
  const what = `Pull request #${pull.number} fails ${namesOf(failed)}.`;
  return fixOrBlock(gated, 'red', context.config.limits.fixes, { what });
}
