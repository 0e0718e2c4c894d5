import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { ROOT } from '../support/process.js';
import { scenario } from '../support/scenario.js';

/** The caps only end a reader that has run away. They measure nothing. */
const HEAP_MB = 128;
const TIMEOUT_MS = 60_000;

test(
  'past each limit the pool refuses by name, in a process with little memory and time',
  async () => {
    const { world, github } = await scenario();
    const page = { nodes: [], pageInfo: { more: false, cursor: null } };
    const data = { f0: { issues: page }, f1: { issues: { totalCount: 100_001 } }, f2: { labels: page } };
    world.faults.answer('Backlog', { status: 200, body: { data } });
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [
        `--max-old-space-size=${HEAP_MB}`,
        '--import=tsx',
        '__tests__/limits/oversized.ts',
        world.url,
        github.tokens.default,
      ],
      { cwd: ROOT, env: { PATH: process.env.PATH }, timeout: TIMEOUT_MS, killSignal: 'SIGKILL' },
    );
    expect(JSON.parse(stdout)).toEqual({
      body: expect.stringContaining('longer than 131072 characters'),
      frontMatter: expect.stringContaining('longer than 8000'),
      config: expect.stringContaining('the limit is 32000'),
      nesting: expect.stringContaining('more than 20 levels deep'),
      answer: expect.stringContaining('longer than 500000 characters'),
      slots: expect.stringContaining('from 1 to 100'),
      slotsInput: expect.stringContaining('from 1 to 100'),
      backlog: expect.stringContaining('100001 open issues, and the pool reads at most 100000'),
    });
    expect(stdout.length).toBeLessThan(2000);
  },
  2 * TIMEOUT_MS,
);
