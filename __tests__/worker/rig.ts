import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach } from '@jest/globals';
import type { Run as Polled, StartRequest } from '../../src/model/engine.js';
import { WORKER_FILE } from '../../src/model/runner.js';
import type { RunnerEngineName } from '../../src/model/stage.js';
import { runWorker } from '../../src/worker/worker.js';
import { Pool } from '../support/pool.js';
import { uploadArtifact } from '../world/github/rest/artifacts.js';
import type { Run } from '../world/github/run-state.js';
import { ACTIONS_BOT } from '../world/github/state.js';
import { WORKER_FILES } from '../world/worker/worker.js';
import { createWorld, type World, type WorldOptions } from '../world/world.js';
import { serveGit } from './git-server.js';

const rigs: Rig[] = [];
afterEach(() => Promise.all(rigs.splice(0).map((rig) => rig.close())));

export async function createRig(options: WorldOptions = {}) {
  const rig = new Rig(await createWorld({ ...options, files: { ...WORKER_FILES, ...options.files } }));
  rigs.push(rig);
  return rig;
}

export function filesIn(folder: string): Record<string, Buffer> {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
}

export interface Steps {
  /** The user's set-up steps, given the checkout. `false` is their failure. */
  setUp?(workspace: string): unknown;
  /** Between the two jobs, given the artifact's folder and the checkout. */
  tamper?(folder: string, workspace: string): void;
  signal?: AbortSignal;
}

/** The real `work` and `publish` on a real git repository, whose branches are copied into the world as they move. */
export class Rig {
  readonly root = mkdtempSync(join(tmpdir(), 'agent-pool-rig-'));
  readonly remote = join(this.root, 'acme/app.git');
  readonly log: string[] = [];
  readonly pool: Pool;
  /** For the `work` job. */
  env: Record<string, string> = {};
  /** Of the latest run. */
  handover: Record<string, Buffer> = {};
  readonly #copied = new Map<string, string>();

  constructor(readonly world: World) {
    this.pool = new Pool(world);
    mkdirSync(this.remote, { recursive: true });
    this.git('init', '--quiet', '--bare', '--initial-branch=main');
    this.#copied.set('main', this.commit('main', world.github.commitAt('main').tree));
    serveGit(world, this.root);
    world.faults.before('/graphql', () => this.copyBranches(), { times: Infinity });
  }

  git(...args: string[]) {
    const author = ['-c', 'user.name=maintainer', '-c', 'user.email=maintainer@example.com'];
    const options = { cwd: this.remote, env: { PATH: process.env.PATH }, encoding: 'utf8', stdio: 'pipe' } as const;
    return execFileSync('git', [...author, ...args], options).trimEnd();
  }

  /** A person's commit. A new branch begins at `main`. */
  commit(branch: string, files: Record<string, string>) {
    const clone = this.#clone();
    const inClone = (...args: string[]) => this.git('-C', clone, ...args);
    if (branch !== 'main') inClone('checkout', ...(this.branches().includes(branch) ? [] : ['-b']), branch);
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(clone, path)), { recursive: true });
      writeFileSync(join(clone, path), text);
    }
    inClone('add', '--all');
    inClone('commit', '--message', `Change ${branch}`);
    inClone('push', 'origin', `HEAD:refs/heads/${branch}`);
    return inClone('rev-parse', 'HEAD');
  }

  branches() {
    return this.git('for-each-ref', '--format=%(refname:short)').split('\n');
  }

  copyBranches() {
    const { github } = this.world;
    for (const line of this.git('for-each-ref', '--format=%(refname:short) %(objectname) %(authorname)').split('\n')) {
      const [branch, sha, author] = line.split(' ');
      const before = this.#copied.get(branch) ?? 'main';
      if (before === sha) continue;
      const paths = this.git('diff', '--name-only', '--diff-filter=d', before, sha).split('\n').filter(Boolean);
      const files = Object.fromEntries(paths.map((path) => [path, `${this.git('show', `${sha}:${path}`)}\n`]));
      github.push(branch, { files, by: author === ACTIONS_BOT ? 'pool-app[bot]' : author }).author = author;
      this.#copied.set(branch, sha);
    }
  }

  engine(name: RunnerEngineName) {
    return this.pool.session().engines({ id: '', databaseId: 1, name: 'acme/app', url: '', defaultBranch: 'main' })[
      name
    ];
  }

  /** Starts a run through the engine, does its two jobs, and polls it. */
  async run(name: RunnerEngineName, request: StartRequest, steps: Steps = {}) {
    const { runId } = await this.engine(name).start(request);
    await this.runQueued(steps);
    return (await this.engine(name).poll([{ ...request, runId }]))[0] as Polled;
  }

  queued() {
    return this.world.github.dispatches(WORKER_FILE).filter(({ status }) => status === 'QUEUED');
  }

  /** Does what the workflow does, for each run that waits. */
  async runQueued({ setUp, tamper, signal }: Steps = {}) {
    const { github } = this.world;
    for (const run of this.queued()) {
      github.startRun(run);
      const [workspace, first, second] = [this.#clone(), this.#folder(), this.#folder()];
      const ready = setUp?.(workspace) !== false;
      if (ready) await this.#job('work', run, first, { ...this.env, GITHUB_WORKSPACE: workspace }, signal);
      const folder = join(first, 'agent-pool-work');
      tamper?.(folder, workspace);
      this.handover = filesIn(folder);
      uploadArtifact(run, 'agent-pool-work', this.handover);
      if (ready) cpSync(folder, join(second, 'agent-pool-work'), { recursive: true });
      await this.#job('publish', run, second, { AGENT_STEP: ready ? 'success' : 'skipped' });
      uploadArtifact(run, 'agent-pool-result', filesIn(join(second, 'agent-pool-result')));
      this.copyBranches();
      github.finishRun(run, signal?.aborted ? 'CANCELLED' : 'SUCCESS');
    }
  }

  async close() {
    rmSync(this.root, { recursive: true, force: true });
    await this.world.close();
  }

  /** Each job has a machine of its own: a new home folder, and no variable of this one but `PATH`. */
  #job(action: 'work' | 'publish', run: Run, temp: string, variables, signal = new AbortController().signal) {
    const { world } = this;
    const token = world.github.tokens[action === 'work' ? 'default' : 'app'];
    writeFileSync(join(temp, 'event.json'), JSON.stringify({ inputs: run.inputs }));
    const env = {
      ...{ PATH: process.env.PATH, HOME: this.#folder(), TMPDIR: this.#folder(), RUNNER_TEMP: temp },
      ...{ GITHUB_API_URL: world.url, GITHUB_SERVER_URL: world.url, GITHUB_REPOSITORY: 'acme/app' },
      ...{ GITHUB_RUN_ID: `${run.id}`, GITHUB_EVENT_PATH: join(temp, 'event.json'), GITHUB_WORKSPACE: temp },
      ...{ 'INPUT_GITHUB-TOKEN': token, ACTIONS_RUNTIME_TOKEN: 'dummy-runtime-token' },
      ...variables,
    };
    const note = (line: string) => void this.log.push(line);
    const transport = { clock: world.clock, signal, timeoutMs: 20_000 };
    return runWorker(action, { env, token, transport, log: { info: note, warn: note } });
  }

  #folder() {
    return mkdtempSync(join(this.root, 'machine-'));
  }

  #clone() {
    const folder = this.#folder();
    this.git('clone', '--quiet', this.remote, folder);
    return folder;
  }
}
