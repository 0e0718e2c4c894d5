import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { ROOT, runNode } from '../support/process.js';
import { scenario } from '../support/scenario.js';
import { Act } from './act.js';
import { runTool, scratch } from './tools.js';

const WORKFLOW = '.github/workflows/agent-pool.yml';

async function succeed(tool: string, args: string[], cwd: string) {
  const { code, log } = await runTool(tool, args, cwd);
  if (code !== 0) throw new Error(`${tool} ${args.join(' ')} failed:\n${log}`);
  return log.trim();
}

async function tarball() {
  const folder = scratch();
  return join(folder, await succeed('npm', ['pack', '--silent', '--pack-destination', folder], ROOT));
}

/** The last commit, under the tag that a release has. */
async function gitUrl() {
  const folder = scratch();
  await succeed('git', ['clone', '--quiet', '--bare', '--no-tags', ROOT, folder], folder);
  await succeed('git', ['tag', 'v1', 'HEAD'], folder);
  return `git+${pathToFileURL(folder)}#v1`;
}

test.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])('installed from %s with no network, the command sets a pool up and drains a backlog', async (_, source) => {
  const [prefix, project] = [scratch(), scratch()];
  await succeed('npm', ['install', '--global', '--offline', '--prefix', prefix, await source()], project);
  const command = join(prefix, 'bin/agent-pool');
  await succeed(command, ['init'], project);
  expect(existsSync(join(prefix, 'lib/node_modules/agent-pool/node_modules'))).toBe(false);

  const files = Object.fromEntries(
    [WORKFLOW, '.github/agent-pool.yml'].map((path) => [path, readFileSync(join(project, path), 'utf8')]),
  );
  const { world, pool, github, cursor } = await scenario({ files });
  const issues = [pool.ready(), pool.ready(), pool.ready({ body: 'Depends on #1' })];
  const env = {
    ...{ GH_TOKEN: github.tokens.pat, GITHUB_API_URL: world.url },
    ...{ CURSOR_API_KEY: cursor.apiKey, CURSOR_API_URL: cursor.url },
  };
  const cli = async (line: string) => {
    const ended = await runNode(world, [command, '--repo', 'acme/app', ...line.split(' ')], { cwd: project, env });
    expect(ended).toMatchObject({ code: 0, stderr: '' });
    return ended.stdout;
  };

  await cli('doctor');
  await cli('start --until 3d --budget-usd 200');
  const [{ inputs }] = github.dispatches('agent-pool.yml');
  expect(await new Act(world).run(files[WORKFLOW], { inputs })).toMatchObject({ code: 0 });
  expect(await cli('status')).toContain('$200.00');
  expect(cursor.runs).toEqual([]);

  expect(JSON.parse(await cli('tick --live --watch --json'))).toMatchObject({ state: 'stopped', errors: [] });
  expect(issues.map((number) => github.issue(number).state)).toEqual(['CLOSED', 'CLOSED', 'CLOSED']);
  expect(github.pulls.map(({ state }) => state)).toEqual(['MERGED', 'MERGED', 'MERGED']);
});
