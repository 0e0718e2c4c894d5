/** The pool's own workflow. */

import { GITHUB_ACTIONS, isAmong } from '../../model/actor.js';
import { enginesOf } from '../../model/config.js';
import type { Setup, WorkflowFile, WorkflowJob } from '../../model/setup.js';
import { error, type Found, warning } from './diagnosis.js';

const NEEDED = {
  actions: 'write',
  contents: 'write',
  issues: 'write',
  'pull-requests': 'write',
  checks: 'read',
  statuses: 'read',
};

export function checkWorkflow(setup: Setup): Found[] {
  const { workflowFile: file, workflows, workflowState = 'active', inWorkflow, report } = setup;
  if (file === undefined || !workflows) return [];
  const own = ownWorkflow(setup);
  if (!own) {
    const problem = `${report.repository.defaultBranch} has no .github/workflows/${file}, so nothing ticks.`;
    return [error(problem, 'Run "agent-pool init", then commit and push what it writes.')];
  }
  return [
    workflowState !== 'active' &&
      error(`${file} is not enabled (${workflowState}), so nothing ticks.`, 'Enable it on the Actions tab.'),
    !own.on.workflow_dispatch &&
      error(
        `${file} cannot be dispatched, so it takes no command and no run can start its successor.`,
        'Make it valid YAML with the "workflow_dispatch" trigger that "agent-pool init" writes.',
      ),
    !own.on.schedule &&
      warning(
        `${file} has no schedule, so nothing wakes the pool after a person approves a pull request.`,
        'Add an hourly "schedule".',
      ),
    !inWorkflow &&
      enginesOf(report.config).includes('cursor') &&
      poolJob(setup)?.poolInputs?.includes('cursor-api-key') === false &&
      error(`${file} gives the pool no Cursor key.`, 'Pass a secret as "cursor-api-key".'),
  ];
}

/** No read proves that a token may write. What the default token may do, though, is written in the workflow. */
export function checkGrants(setup: Setup): Found[] {
  const job = poolJob(setup);
  if (!job || !usesDefaultToken(setup)) return [];
  const granted = job.permissions;
  const lacking = Object.entries(NEEDED).filter(([scope, access]) => {
    const level = typeof granted === 'string' ? granted.replace(/-all$/, '') : granted?.[scope];
    return level !== 'write' && level !== access;
  });
  const list = lacking.map(([scope, access]) => `${scope}: ${access}`).join(', ');
  const remedy = `Put { ${list} } under the job's "permissions".`;
  if (granted === undefined) {
    return [warning(`${setup.workflowFile} sets no permissions, and GitHub's default is read-only.`, remedy)];
  }
  return [lacking.length > 0 && error(`${setup.workflowFile} does not grant ${list}.`, remedy)];
}

/** Of the workflow's runs. At a terminal only the workflow's text can tell. */
export function usesDefaultToken(setup: Setup): boolean {
  if (setup.inWorkflow) return isAmong(setup.access.viewer, [GITHUB_ACTIONS]);
  return !poolJob(setup)?.poolInputs?.includes('github-token');
}

export function poolJob(setup: Setup): WorkflowJob | undefined {
  return ownWorkflow(setup)?.jobs.find(({ poolInputs }) => poolInputs);
}

function ownWorkflow({ workflows, workflowFile }: Setup): WorkflowFile | undefined {
  return workflows?.find(({ file }) => file === workflowFile);
}
