import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { ROOT } from '../support/process.js';
import type { World } from '../world/world.js';
import { forLocalTools, readText } from './documented.js';
import { runTool, scratch, writeFiles } from './tools.js';

export interface ActOptions {
  /** The workflow's name in `.github/workflows`. */
  file?: string;
  event?: string;
  /** Of a `workflow_dispatch`. */
  inputs?: Record<string, string>;
  /** Of any other event. */
  payload?: object;
  secrets?: Record<string, string>;
  env?: Record<string, string>;
  /** A folder to stand in for each further action, by the text of its `uses`. */
  actions?: Record<string, string>;
}

/** A GitHub runner, played by act on this machine. Its runs share one Actions cache, which is act's own. */
export class Act {
  readonly workspace = scratch();
  readonly #home = scratch();
  readonly #temp = scratch();
  readonly #release = scratch({ 'action.yml': readText('action.yml') });

  constructor(readonly world: World) {
    cpSync(join(ROOT, 'dist'), join(this.#release, 'dist'), { recursive: true });
    world.mount('clock', '/clock', async ({ query }) => {
      await world.clock.sleep(Math.max(0, Number(query.get('until')) - world.clock.now()));
      return { status: 200, body: String(world.clock.now()) };
    });
  }

  async run(workflow: string, options: ActOptions = {}) {
    const { file = 'agent-pool.yml', event = 'workflow_dispatch', inputs = {}, payload } = options;
    const path = `.github/workflows/${file}`;
    writeFiles(this.workspace, { [path]: forLocalTools(workflow) });
    // As on GitHub, each job has the same path for its temporary files, and finds nothing there.
    rmSync(this.#temp, { recursive: true });
    mkdirSync(this.#temp);
    const { github, cursor } = this.world;
    const secrets = { GITHUB_TOKEN: github.tokens.default, CURSOR_API_KEY: cursor.apiKey, ...options.secrets };
    const actions = {
      'org/agent-pool@v1': this.#release,
      [parse(readText('action.yml')).runs.steps[0].uses]: join(ROOT, '__tests__/workflow/github-script'),
      ...options.actions,
    };
    const eventPath = join(scratch({ 'event.json': JSON.stringify(payload ?? { inputs }) }), 'event.json');
    const args = [
      ...[event, '--workflows', path, '--eventpath', eventPath, '--actor', 'maintainer'],
      ...['--container-daemon-socket', '-', '--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
      ...flags('--platform', { 'ubuntu-slim': '-self-hosted', 'ubuntu-latest': '-self-hosted' }),
      ...flags('--local-repository', actions),
      ...flags('--secret', secrets),
      ...flags('--env', { ...this.#variables(path), ...options.env }),
    ];
    return runTool('act', args, this.workspace, this.#home);
  }

  #variables(workflowPath: string): Record<string, string> {
    const { url, clock, cursor } = this.world;
    return {
      GITHUB_REPOSITORY: 'acme/app',
      GITHUB_WORKFLOW_REF: `acme/app/${workflowPath}@refs/heads/main`,
      GITHUB_SERVER_URL: url,
      GITHUB_API_URL: url,
      GITHUB_GRAPHQL_URL: `${url}/graphql`,
      CURSOR_API_URL: cursor.url,
      FIXED_RUNNER_TEMP: this.#temp,
      NODE_OPTIONS: `--import=${pathToFileURL(join(ROOT, '__tests__/support/virtual-time.mjs'))}`,
      WORLD_NOW: String(clock.now()),
      WORLD_CLOCK_URL: `${url}/clock`,
    };
  }
}

function flags(flag: string, values: Record<string, string>): string[] {
  return Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);
}
