import type { Engine } from '../model/engine.js';
import type { Repository } from '../model/snapshot.js';
import type { EngineName } from '../model/stage.js';
import type { Transport } from '../net/transport.js';
import { createCursorEngine } from './cursor/engine.js';

export interface EngineSettings {
  cursorApiUrl: string;
  cursorApiKey?: string;
}

export type Engines = Record<EngineName, Engine>;

/** None of them sends a request until it is used. */
export function createEngines(settings: EngineSettings, repository: Repository, transport: Transport): Engines {
  return {
    cursor: createCursorEngine({
      apiUrl: settings.cursorApiUrl,
      apiKey: settings.cursorApiKey,
      repository: { url: repository.url, nameWithOwner: repository.name },
      transport,
    }),
  };
}
