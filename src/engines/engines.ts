import type { Engine } from '../model/engine.js';
import type { Repository } from '../model/snapshot.js';
import type { EngineName, RunnerEngineName } from '../model/stage.js';
import { SECOND } from '../model/time.js';
import type { Transport } from '../net/transport.js';
import { createCursorEngine } from './cursor/engine.js';
import type { RunnerEngine, RunnerSettings } from './runner/engine.js';

export interface EngineSettings extends RunnerSettings {
  cursorApiUrl: string;
  cursorApiKey?: string;
}

export type Engines = Record<EngineName, Engine>;

/** One listing answers for all of a runner engine's live runs, so their number does not matter. */
const RUNNER_POLL_MS = 20 * SECOND;

/** None of them sends a request until it is used, and the runner engines' code is not even loaded. */
export function createEngines(settings: EngineSettings, repository: Repository, transport: Transport): Engines {
  let runners: Promise<(name: RunnerEngineName) => RunnerEngine> | undefined;
  const runner = (name: RunnerEngineName): Engine =>
    onFirstUse(async () => {
      runners ??= import('./runner/engine.js').then((code) => code.connectRunners(settings, repository, transport));
      return (await runners)(name);
    });
  return {
    cursor: createCursorEngine({
      apiUrl: settings.cursorApiUrl,
      apiKey: settings.cursorApiKey,
      repository: { url: repository.url, nameWithOwner: repository.name },
      transport,
    }),
    claude: runner('claude'),
    codex: runner('codex'),
    command: runner('command'),
  };
}

function onFirstUse(load: () => Promise<RunnerEngine>): Engine {
  return {
    start: async (request) => (await load()).start(request),
    poll: async (runs) => (await load()).poll(runs),
    cancel: async (run) => (await load()).cancel(run),
    // A session is an artifact, which holds no machine and expires by itself.
    archive: () => Promise.resolve(),
    liveRuns: async (wanted) => (await load()).liveRuns(wanted),
    pollIntervalMs: () => RUNNER_POLL_MS,
    check: async (models) => (await load()).check(models),
  };
}
