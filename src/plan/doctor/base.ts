import { CONFIG_PATH } from '../../model/config.js';
import { matchesAny } from '../../model/glob.js';
import type { Setup } from '../../model/setup.js';
import { baseChecks, namesOf } from '../gate/checks.js';
import { error, type Found, warning } from './diagnosis.js';
import { usesDefaultToken } from './workflow.js';

/** Only a glob that takes in everything takes in both. */
const UNRELATED_PATHS = ['unrelated', 'any/folder/file.txt'];
/** What decides whether a pull request merges. */
const RULE_PATHS = ['.github/workflows/ci.yml', CONFIG_PATH];

export function checkBase({ base, baseName }: Setup): Found[] {
  if (base === null) {
    return [error(`The branch ${baseName} does not exist.`, 'Create it, or change "base" in the config.')];
  }
  const failed = base ? baseChecks(base, 'failed') : [];
  return [
    failed.length > 0 && warning(`${baseName} fails ${namesOf(failed)}, so merges are paused.`, 'Make it green again.'),
  ];
}

export function checkMerging(setup: Setup): Found[] {
  const { base, baseName, rules, baseWorkflows } = setup;
  const { merge } = setup.report.config;
  if (!base || !rules || merge === 'human') return [];
  const { approvals, codeOwners, mergeQueue } = rules;
  const allowed = merge === 'auto' ? base.methods.length > 0 : base.methods.includes(merge);
  return [
    !allowed &&
      !mergeQueue &&
      error(
        `"merge" is ${merge}, and ${baseName} allows ${base.methods.join(' or ') || 'no merge method'}.`,
        'Set "merge: auto", with a method that both the repository\'s settings and the branch\'s rules allow.',
      ),
    (approvals > 0 || codeOwners) &&
      warning(
        `${baseName} needs ${approvals > 0 ? "a person's" : "a code owner's"} approval, so pull requests wait for one.`,
        'Approve them as they come, or set "base" to a branch without that rule.',
      ),
    mergeQueue &&
      usesDefaultToken(setup) &&
      error(
        `${baseName} has a merge queue, which the default token may not use.`,
        'Give an App token or a personal token as "github-token", or set "merge: human".',
      ),
    mergeQueue &&
      base.requiredChecks.length > 0 &&
      baseWorkflows?.every(({ on }) => !on.merge_group) &&
      warning(
        `${baseName} has a merge queue, and no workflow runs on "merge_group" to report its required checks there.`,
        'Add "merge_group" to the triggers of your CI.',
      ),
  ];
}

export function checkProtectedPaths({ report: { config } }: Setup): Found[] {
  if (config.merge === 'human') return [];
  const isProtected = matchesAny(config.protectedPaths);
  return [
    UNRELATED_PATHS.every(isProtected) &&
      error('"protected-paths" covers every file, so the pool merges nothing.', 'Narrow it, or set "merge: human".'),
    !RULE_PATHS.every(isProtected) &&
      warning(
        '"protected-paths" leaves out the workflows or the config, so an agent could change the rules that judge it.',
        "Add '.github/**' to it.",
      ),
  ];
}
