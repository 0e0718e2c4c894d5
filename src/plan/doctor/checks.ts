import type { Checkup, SetupFinding } from '../../model/checkup.js';
import type { Access, Setup } from '../../model/setup.js';
import { checkAccess, checkReads } from './access.js';
import { checkBase, checkMerging, checkProtectedPaths } from './base.js';
import { checkCi, checkRequiredChecks } from './ci.js';
import { checkCaps, checkConfig, checkLabels } from './config.js';
import { error, type Found } from './diagnosis.js';
import { checkEngines, checkTroubles } from './engines.js';
import { notesOf } from './notes.js';
import { checkAfterMerge, checkPushWorkflows, checkVariables } from './triggers.js';
import { checkWorker } from './worker.js';
import { checkGrants, checkWorkflow } from './workflow.js';

/** By the name that a finding shows. A new check is one function and one row. */
const CHECKS: Record<string, (setup: Setup) => Found[]> = {
  config: checkConfig,
  access: ({ access }) => checkAccess(access),
  reads: checkReads,
  workflow: checkWorkflow,
  permissions: checkGrants,
  engines: checkEngines,
  worker: checkWorker,
  troubles: checkTroubles,
  caps: checkCaps,
  labels: checkLabels,
  base: checkBase,
  merging: checkMerging,
  'protected-paths': checkProtectedPaths,
  ci: checkCi,
  'required-checks': checkRequiredChecks,
  'after-merge': checkAfterMerge,
  triggers: checkPushWorkflows,
  variables: checkVariables,
};

/** Answers "will anything merge?". */
export function diagnose(setup: Setup): Checkup {
  const findings = Object.entries(CHECKS).flatMap(([name, check]) => named(name, check(setup)));
  const { queue, slots } = setup.report;
  return {
    findings: findings.sort((one, other) => one.severity.localeCompare(other.severity)),
    notes: notesOf(setup, findings),
    first: queue?.next.slice(0, slots),
  };
}

/** For a repository in which no tick could be planned. `failure` stands in where the access does not explain that. */
export function diagnoseAccess(access: Access, failure: string): Checkup {
  const explained = named('access', checkAccess(access));
  const remedy = "Check the repository's name and the token, then run doctor again.";
  return {
    findings: explained.length > 0 ? explained : named('access', [error(failure, remedy)]),
    notes: ['Nothing else could be checked.'],
  };
}

function named(check: string, found: Found[]): SetupFinding[] {
  return found.flatMap((diagnosis) => (diagnosis ? { check, ...diagnosis } : []));
}
