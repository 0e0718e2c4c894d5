import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { World } from '../world/world.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export interface ProcessOptions {
  /** An undefined value removes the variable. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  onSpawn?: (child: ChildProcess) => void;
  /** Takes the place of the world's own `sleep`, so that something can happen while the process waits. */
  sleep?: (ms: number) => Promise<void>;
}

/** Runs Node on the world's clock, with no variable of this machine but `PATH`. */
export async function runNode(world: World, args: string[], options: ProcessOptions = {}) {
  const { env, cwd, onSpawn, sleep = world.clock.sleep } = options;
  const clock = createServer(async (request, response) => {
    const until = Number(request.url?.split('=')[1]);
    await sleep(Math.max(0, until - world.clock.now()));
    response.end(String(world.clock.now()));
  }).listen(0, '127.0.0.1');
  await once(clock, 'listening');
  const time = {
    WORLD_NOW: String(world.clock.now()),
    WORLD_CLOCK_URL: `http://127.0.0.1:${(clock.address() as AddressInfo).port}/`,
  };
  const preload = new URL('virtual-time.mjs', import.meta.url).href;
  const child = spawn(process.execPath, ['--import', preload, ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...time, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  onSpawn?.(child);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  clock.close();
  clock.closeAllConnections();
  return { code: code as number | null, stdout, stderr };
}

/** Runs the committed bundle as the runner would. `inputs` are the action's, by name; `watch` is 0 unless given. */
export async function runAction(world: World, inputs: Record<string, unknown>, options: ProcessOptions = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'agent-pool-'));
  const files = { GITHUB_OUTPUT: join(folder, 'output'), GITHUB_STEP_SUMMARY: join(folder, 'summary') };
  await Promise.all(Object.values(files).map((path) => writeFile(path, '')));
  const given = {
    'github-token': world.github.tokens.default,
    'cursor-api-key': world.cursor.apiKey,
    watch: 0,
    ...inputs,
  };
  const env = {
    ...Object.fromEntries(Object.entries(given).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, String(value)])),
    ...files,
    GITHUB_REPOSITORY: 'acme/app',
    GITHUB_API_URL: world.url,
    GITHUB_SERVER_URL: 'http://github.localhost',
    GITHUB_ACTOR: 'maintainer',
    GITHUB_WORKFLOW_REF: 'acme/app/.github/workflows/agent-pool.yml@refs/heads/main',
    CURSOR_API_URL: world.cursor.url,
    RUNNER_TEMP: folder,
    ...options.env,
  };
  try {
    const ended = await runNode(world, [join(ROOT, 'dist/index.js')], { cwd: folder, ...options, env });
    const written = await readFile(files.GITHUB_OUTPUT, 'utf8');
    const outputs = Object.fromEntries(
      [...written.matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm)].map(([, name, , value]) => [name, value]),
    );
    const [summary, report, ledger] = await Promise.all(
      [files.GITHUB_STEP_SUMMARY, outputs.report, outputs.ledger].map((path) => path && readFile(path, 'utf8')),
    );
    return { ...ended, outputs, summary, report: report && JSON.parse(report), ledger };
  } finally {
    await rm(folder, { recursive: true });
  }
}
