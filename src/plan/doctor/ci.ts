import type { Setup, WorkflowFile } from '../../model/setup.js';
import { error, type Found, warning } from './diagnosis.js';
import { runsOnPulls } from './triggers.js';

export function checkCi({ report: { config }, base, baseName, baseWorkflows, ciSigns }: Setup): Found[] {
  if (config.ci === 'none' || !base || !baseWorkflows || !ciSigns || ciSigns.recentChecks.length > 0) return [];
  const tested = baseWorkflows.some((one) => ciSigns.workflows.includes(one.file) && runsOnPulls(one, baseName));
  const required = base.requiredChecks.length + config.requiredChecks.length > 0;
  if (tested || required) return [];
  const remedy = `Run your tests on "pull_request" for ${baseName}, or set "ci: none".`;
  if (ciSigns.workflows.length === 0) {
    return [warning("The repository has no CI, so a merge rests on the reviewer agent's test run alone.", remedy)];
  }
  const files = ciSigns.workflows.join(', ');
  return [error(`No workflow (${files}) runs on a pull request into ${baseName}, so each would wait for CI.`, remedy)];
}

/** Only a warning, since a service that reports on pull requests alone leaves no trace on the base. */
export function checkRequiredChecks({ report, base, baseName, baseWorkflows, ciSigns }: Setup): Found[] {
  if (!base || !baseWorkflows || !ciSigns) return [];
  const workflows = baseWorkflows.filter((workflow) => runsOnPulls(workflow, baseName));
  return [...new Set([...base.requiredChecks, ...report.config.requiredChecks])].map(
    (check) =>
      !ciSigns.recentChecks.includes(check) &&
      !workflows.some((workflow) => reports(workflow, check)) &&
      warning(
        `The check "${check}" is required, and no workflow reports it on a pull request. Without it nothing merges.`,
        `Unless another service reports it, correct its name in ${
          base.requiredChecks.includes(check) ? `the rules of ${baseName}` : '"required-checks"'
        } or add the job.`,
      ),
  );
}

/** A matrix adds ` (linux)` to a job's name, a called workflow adds ` / job`, and an expression can become anything. */
function reports({ jobs }: WorkflowFile, check: string): boolean {
  const wanted = check.toLowerCase();
  return jobs.some(({ name }) => {
    const [fixed = '', expression] = name.toLowerCase().split('${{');
    if (expression !== undefined) return wanted.startsWith(fixed);
    return wanted === fixed || wanted.startsWith(`${fixed} (`) || wanted.startsWith(`${fixed} / `);
  });
}
