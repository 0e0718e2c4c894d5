import type { Base, Check, CiSigns, Pull } from '../../model/pull.js';
import { MINUTE } from '../../model/time.js';
import type { Context } from '../context.js';

export type Ci =
  | { state: 'green' }
  /** The repository has no CI. */
  | { state: 'none' }
  | { state: 'red' | 'held' | 'unstarted'; checks: Check[] }
  | { state: 'pending'; why: string }
  /** Nothing that tests the code has run, and nothing is on its way. */
  | { state: 'absent'; why: string };

/** The events whose runs test a commit. A labeller or a greeter runs on others. */
const TESTING_EVENTS = ['pull_request', 'push', 'merge_group'];

/** Outside checks that usually run, and have not appeared, are waited for this long. */
const OUTSIDE_CI_SETTLES_MS = 10 * MINUTE;

/** `undefined` while it is unknown, which is never "no CI". */
export function ciOf(context: Context, pull: Pull, base: Base): Ci | undefined {
  const { checks } = pull;
  for (const state of ['held', 'unstarted'] as const) {
    if (inState(checks, state).length > 0) return { state, checks: inState(checks, state) };
  }
  const pending = inState(checks, 'pending');
  if (pending.length > 0) return { state: 'pending', why: `${namesOf(pending)} to finish` };
  const failed = inState(checks, 'failed');
  if (failed.length > 0) return { state: 'red', checks: failed };
  const cancelled = inState(checks, 'cancelled');
  if (cancelled.length > 0) return { state: 'pending', why: `the cancelled ${namesOf(cancelled)} to be run again` };

  const required = [...new Set([...base.requiredChecks, ...context.config.requiredChecks])];
  const passed = inState(checks, 'passed');
  // The branch's rules accept a skipped check, and path filters rely on that. One named in the config has to pass.
  const missing = [...notAmong(base.requiredChecks, checks), ...notAmong(context.config.requiredChecks, passed)];
  if (missing.length > 0) return { state: 'absent', why: `the required ${[...new Set(missing)].join(', ')} to run` };
  if (context.config.ci === 'none') return { state: 'none' };

  const isReal = (check: Check): boolean => required.some((name) => sameName(check.name, name)) || testsCode(check);
  if (passed.some(isReal)) return { state: 'green' };
  const signs = context.need('ciSigns', pull.base);
  return signs && withoutActions(context, pull, signs, required.length > 0);
}

/** A base without checks is not red, and neither is one whose nightly job failed. */
export function baseChecks(base: Base, state: Check['state']): Check[] {
  return inState(base.checks, state).filter(
    (check) => !check.workflow || testsCode(check) || check.workflow.event === 'workflow_dispatch',
  );
}

/** With the jobs that their run cancelled, since it is chance which job of a fail-fast matrix fails first. */
export function failedOnBase(base: Base): Check[] {
  const failed = baseChecks(base, 'failed');
  const runs = failed.flatMap(({ workflow }) => workflow?.runId ?? []);
  return [
    ...failed,
    ...baseChecks(base, 'cancelled').filter(({ workflow }) => workflow && runs.includes(workflow.runId)),
  ];
}

export function namesOf(checks: readonly Check[]): string {
  const names = [...new Set(checks.map(({ name }) => name))];
  return names.length > 5 ? `${names.slice(0, 5).join(', ')} and ${names.length - 5} more` : names.join(', ');
}

export function lastCheckAt(checks: readonly Check[]): number {
  return checks.reduce((latest, { at }) => Math.max(latest, at), 0);
}

/** No workflow has tested the commit and no required check has passed. */
function withoutActions(context: Context, pull: Pull, signs: CiSigns, anyRequired: boolean): Ci {
  const absent: Ci = { state: 'absent', why: 'CI to start' };
  if (anyRequired || signs.workflows.length > 0) return absent;
  if (signs.recentChecks.length === 0) return pull.checks.some(testsCode) ? absent : { state: 'none' };
  const outside = inState(pull.checks, 'passed').filter(({ name }) => signs.recentChecks.includes(name));
  if (outside.length === 0) return absent;
  const complete = signs.recentChecks.every((name) => outside.some((check) => check.name === name));
  return complete || context.now - lastCheckAt(pull.checks) >= OUTSIDE_CI_SETTLES_MS ? { state: 'green' } : absent;
}

function testsCode({ workflow }: Check): boolean {
  return workflow !== undefined && TESTING_EVENTS.includes(workflow.event);
}

function inState(checks: readonly Check[], state: Check['state']): Check[] {
  return checks.filter((check) => check.state === state);
}

function notAmong(names: readonly string[], checks: readonly Check[]): string[] {
  return names.filter((name) => !checks.some((check) => sameName(check.name, name)));
}

function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
