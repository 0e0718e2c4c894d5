import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach } from '@jest/globals';

const folders: string[] = [];
afterEach(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true });
});

/** A folder that lasts until the test ends. */
export function scratch(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'agent-pool-'));
  folders.push(folder);
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Runs a program with none of this machine's variables but `PATH`, and only where it can reach nothing but loopback. */
export async function runTool(tool: string, args: string[], cwd: string, home = scratch()) {
  const addresses = Object.values(networkInterfaces()).flat();
  if (!addresses.every((address) => address?.internal))
    throw new Error(`${tool} may run only in a network namespace of its own. Use "npm run test:workflow".`);
  const env = { PATH: process.env.PATH, HOME: home, ACT_DISABLE_VERSION_CHECK: '1' };
  const child = spawn(tool, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (log += text));
  const [code] = await once(child, 'close');
  return { code: code as number | null, log };
}
