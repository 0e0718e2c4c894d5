import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../model/errors.js';
import type { Agent } from './agents/agent.js';
import { runProgram } from './process.js';

/** Installs a CLI from npm unless it is there, and answers with the script that starts it. */
export async function install(
  { name, version, script }: NonNullable<Agent['package']>,
  tools: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<string> {
  // Outside the checkout, whose `.npmrc` could name another registry.
  const folder = join(tools, name, version);
  const path = join(folder, 'node_modules', name, script);
  if (existsSync(path)) return path;
  await mkdir(folder, { recursive: true });
  const argv = ['npm', 'install', '--prefix=.', '--ignore-scripts', '--no-audit', '--no-fund', `${name}@${version}`];
  const { ok, stderr } = await runProgram({ argv, env, cwd: folder }, signal);
  if (ok) return path;
  throw new UserError(`npm could not install ${name}@${version}. Check \`engines\` in the config. It said: ${stderr}`);
}
