import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { createWorld } from './world.js';

/** @actions/cache reads its settings from the environment, so it runs in a process of its own. */
const CLIENT = `
  import { readFileSync, writeFileSync } from 'node:fs';
  import { restoreCache, saveCache } from '@actions/cache';
  process.chdir(process.env.GITHUB_WORKSPACE);
  const results = [];
  for (const [key, text] of JSON.parse(process.argv[1])) {
    writeFileSync('index.json', text ?? '');
    if (text) results.push((await saveCache(['index.json'], key)) > 0);
    else results.push((await restoreCache(['index.json'], key, ['index-'])) ? readFileSync('index.json', 'utf8') : null);
  }
  console.log(JSON.stringify(results));
`;

test('the real client saves to the simulated cache and restores from it', async () => {
  const world = await createWorld();
  const folder = await mkdtemp(join(tmpdir(), 'agent-pool-'));
  const runner = { PATH: process.env.PATH, RUNNER_TEMP: folder, GITHUB_WORKSPACE: folder };
  const env = { ...runner, ...world.cache.env, GITHUB_SERVER_URL: 'http://github.localhost' };
  /** A key with a text saves it, and a key alone restores. */
  const run = async (...steps) => {
    const args = ['--input-type=module', '--eval', CLIENT, JSON.stringify(steps)];
    const { stdout } = await promisify(execFile)(process.execPath, args, { env });
    return JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
  };
  try {
    const results = await run(
      ['index-1'],
      ['index-1', 'a'],
      ['index-1', 'b'],
      ['index-2', 'c'],
      ['index-1'],
      ['other'],
    );
    expect(results).toEqual([null, true, false, true, 'a', 'c']);
    world.cache.corrupt();
    world.cache.readOnly = true;
    expect(await run(['index-2'], ['index-3', 'd'])).toEqual([null, false]);
    expect(world.cache.entries.map(({ key }) => key)).toEqual(['index-1', 'index-2']);
    expect(world.meter.totals('cache').requests).toBe(15);
  } finally {
    await rm(folder, { recursive: true });
    await world.close();
  }
});
