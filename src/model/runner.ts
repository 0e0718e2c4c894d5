import type { Config } from './config.js';
import type { StartRequest } from './engine.js';
import type { EngineName } from './stage.js';

export const WORKER_FILE = 'agent-pool-worker.yml';
export const WORKER_PATH = `.github/workflows/${WORKER_FILE}`;

/** The model of a stage or an issue that names an engine and no model. A `command` has whatever its program has. */
export const DEFAULT_MODELS: Record<EngineName, string> = {
  cursor: 'composer-2.5',
  claude: 'sonnet',
  codex: 'gpt-6.3-astra',
  command: 'default',
};

/** What a worker needs of the config, which it does not read itself. */
export function workerSettings(config: Config, engine: EngineName): Pick<StartRequest, 'program' | 'prices'> {
  return engine === 'cursor' ? {} : { program: config.engines[engine], prices: config.prices };
}
