import { CONFIG_PATH } from '../model/config.js';
import { WORKER_PATH } from '../model/runner.js';

export const WORKFLOW_FILE = 'agent-pool.yml';

/** What `init` writes, by path in the repository. The bundler finds each file by its literal address. */
export const TEMPLATES: Record<string, URL> = {
  [`.github/workflows/${WORKFLOW_FILE}`]: new URL('./templates/workflow.yml', import.meta.url),
  [CONFIG_PATH]: new URL('./templates/config.yml', import.meta.url),
};

/** For an engine that runs on GitHub's runners. */
export const WORKER_TEMPLATES: Record<string, URL> = {
  [WORKER_PATH]: new URL('./templates/worker.yml', import.meta.url),
};
