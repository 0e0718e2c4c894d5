/** The worker workflow. That it exists and is enabled is the engines' own check. */

import { type Config, enginesOf, modelsOf } from '../../model/config.js';
import { WORKER_FILE } from '../../model/runner.js';
import type { Setup, WorkflowJob } from '../../model/setup.js';
import { error, type Found, warning } from './diagnosis.js';

export function usesWorker(config: Config): boolean {
  return enginesOf(config).some((engine) => engine !== 'cursor');
}

export function checkWorker({ workflows, report: { config } }: Setup): Found[] {
  const worker = workflows?.find(({ file }) => file === WORKER_FILE);
  if (!worker || !usesWorker(config)) return [];
  const [work, publish] = ['work', 'publish'].map((name) => worker.jobs.find(({ poolAction }) => poolAction === name));
  if (!work || !publish || !worker.on.workflow_dispatch) {
    const problem = `${WORKER_FILE} needs "workflow_dispatch", a job for "action: work" and another for "action: publish".`;
    return [error(problem, 'Remove it, and run "agent-pool init --engine <name>" to get a new one.')];
  }
  return [
    mayWrite(work) &&
      warning(
        `The agent's job in ${WORKER_FILE} may write to the repository.`,
        'Give it "permissions: { actions: read, contents: read }".',
      ),
    !['read', 'none'].includes(work.cacheMode ?? '') &&
      warning(
        `The agent's job in ${WORKER_FILE} may write a cache that your CI restores.`,
        'Give it "cache-mode: read".',
      ),
    config.ci !== 'none' &&
      !publish.poolInputs?.includes('github-token') &&
      warning(
        `${WORKER_FILE} publishes with the default token, so CI on its pull requests is held for approval.`,
        'Pass an App token or a personal access token as "github-token" in the publish job.',
      ),
    ...unpricedModels(config).map((model) =>
      warning(
        `Codex reports no cost and "${model}" has no price, so each run is booked at its cap and is not stopped there.`,
        'Add the model to "prices" in the config.',
      ),
    ),
  ];
}

/** Without `permissions`, the repository's default applies, and that can be to write. */
function mayWrite({ permissions = 'write-all' }: WorkflowJob): boolean {
  return typeof permissions === 'string' ? permissions === 'write-all' : Object.values(permissions).includes('write');
}

function unpricedModels(config: Config): string[] {
  const models = modelsOf(config, 'codex').map(({ model }) => model);
  return [...new Set(models)].filter((model) => !config.prices[model]);
}
