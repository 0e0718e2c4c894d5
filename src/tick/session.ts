import { createEngines, type EngineSettings, type Engines } from '../engines/engines.js';
import { connectGitHub, type GitHub } from '../github/github.js';
import { IndexStore, type Store } from '../github/index-store.js';
import { UserError } from '../model/errors.js';
import type { Repository, Shard } from '../model/snapshot.js';
import type { Transport } from '../net/transport.js';
import { Memory } from './memory.js';

/** Lines are plain text; making them safe for where they go is the front door's job. */
export interface Log {
  group<T>(name: string, work: () => Promise<T>): Promise<T>;
  info(line: string): void;
}

/** The workflow that this run belongs to. */
export interface Workflow {
  file: string;
  ref: string;
  runId?: number;
}

/** All that a front door reads from its environment. */
export interface Settings extends EngineSettings {
  repository: string;
  apiUrl: string;
  token: string;
  /** Who gave the command. */
  actor: string;
  /** YAML text in place of the config file. */
  config?: string;
  workflow?: Workflow;
  shard?: Shard;
  /** The pool's workflow, as named at a terminal. Such a run is no part of it, and dispatches no successor. */
  workflowFile?: string;
  store?: Store;
  transport: Transport;
  log: Log;
}

/** One run's connections, and what it carries from tick to tick. */
export class Session {
  readonly github: GitHub;
  readonly index: IndexStore;
  readonly memory = new Memory();
  private connected?: Engines;

  constructor(readonly settings: Settings) {
    if (!/^[!-~]+$/.test(settings.token)) {
      throw new UserError('The GitHub token is empty or holds a stray character. Check the "github-token" input.');
    }
    this.github = connectGitHub(settings);
    this.index = new IndexStore(settings.store, (message) => settings.log.info(message));
  }

  get workflowFile(): string | undefined {
    return this.settings.workflow?.file ?? this.settings.workflowFile;
  }

  now(): number {
    return this.settings.transport.clock.now();
  }

  engines(repository: Repository): Engines {
    this.connected ??= createEngines(this.settings, repository, this.settings.transport);
    return this.connected;
  }

  /** The pool's own runs are never CI. */
  readonly isOwnWorkflow = (file: string): boolean => file === this.workflowFile || file.startsWith('agent-pool');
}
