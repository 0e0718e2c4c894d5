/** Which workflows run when, and what the default token cannot set off. */

import { matchesAny } from '../../model/glob.js';
import type { Setup, Trigger, WorkflowFile } from '../../model/setup.js';
import { type Found, warning } from './diagnosis.js';
import { usesDefaultToken } from './workflow.js';

const AN_AGENTS_BRANCH = 'agent/work';

export function checkAfterMerge({ report, workflows }: Setup): Found[] {
  if (!workflows) return [];
  return report.config.afterMerge.map((file) => {
    const workflow = workflows.find((one) => one.file === file);
    const named = `"after-merge" names ${file}`;
    if (!workflow) {
      const remedy = `Give the name of a file in .github/workflows: ${workflows.map((one) => one.file).join(', ')}.`;
      return warning(`${named}, which ${report.repository.defaultBranch} does not have.`, remedy);
    }
    const inputs = workflow.on.workflow_dispatch?.requiredInputs;
    if (!inputs) return warning(`${named}, which cannot be dispatched.`, 'Add "workflow_dispatch" to its triggers.');
    return (
      inputs.length > 0 &&
      warning(`${named}, which cannot be dispatched without ${inputs.join(', ')}.`, 'Give each such input a default.')
    );
  });
}

/** One that runs on pull requests too is CI, which has judged the work already. The rest deploy and release. */
export function checkPushWorkflows(setup: Setup): Found[] {
  const { baseName, baseWorkflows = [] } = setup;
  const { afterMerge, merge } = setup.report.config;
  if (merge === 'human' || !usesDefaultToken(setup)) return [];
  return baseWorkflows.map(
    (workflow) =>
      firesFor(workflow.on.push, baseName) &&
      !runsOnPulls(workflow, baseName) &&
      !afterMerge.includes(workflow.file) &&
      warning(
        `${workflow.file} runs on pushes to ${baseName}, and the default token's merges will not start it.`,
        'List it under "after-merge", or give an App token as "github-token".',
      ),
  );
}

export function checkVariables(setup: Setup): Found[] {
  return [
    setup.report.config.variables &&
      usesDefaultToken(setup) &&
      warning(
        '"variables: true" is set, and the default token may not write variables.',
        'Give a token that may as "github-token", or remove the key.',
      ),
  ];
}

export function runsOnPulls({ on }: WorkflowFile, base: string): boolean {
  return (
    firesFor(on.pull_request, base) || firesFor(on.pull_request_target, base) || firesFor(on.push, AN_AGENTS_BRANCH)
  );
}

/** Of `branches`, the last pattern that matches decides. A trigger that names only tags fires for no branch. */
function firesFor(trigger: Trigger | undefined, branch: string): boolean {
  if (!trigger) return false;
  const { branches, ignoredBranches, tags } = trigger;
  const matches = (pattern: string): boolean => matchesAny([pattern.replace(/^!/, '')])(branch);
  if (branches) return branches.findLast(matches)?.startsWith('!') === false;
  return ignoredBranches ? !ignoredBranches.some(matches) : !tags;
}
