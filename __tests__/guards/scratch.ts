/** A throwaway copy of the checkout, in which source may be broken and single tests run. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, readFile, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
// Without `dist`, a test that runs the bundle fails at once, where it would never have seen the change.
const LEFT_OUT = ['dist', '.git', '.tools', 'node_modules'].map((name) => join(ROOT, name));
const JEST = ['--experimental-vm-modules', 'node_modules/jest/bin/jest.js', '--runInBand', '--no-colors', '--json'];

/** A file below `__tests__`, and a test's title as Jest prints it, without those of its `describe` blocks. */
export type Test = [file: string, title: string];

export interface TestResult {
  status: 'passed' | 'failed' | 'absent';
  /** Why it failed, or why its file did not load. */
  message: string;
}

export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'agent-pool-guards-'));
  try {
    await cp(ROOT, folder, { recursive: true, filter: (path) => !LEFT_OUT.includes(path) });
    await symlink(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Runs these tests alone, and gives a result for each. */
export async function runTests(folder: string, tests: Test[]): Promise<TestResult[]> {
  const output = join(folder, 'results.json');
  const titles = tests.map(([, title]) => title.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const options = [`--outputFile=${output}`, '--cacheDirectory=cache', `--testNamePattern=(${titles.join('|')})$`];
  const paths = new Set(tests.map(([file]) => join('__tests__', file)));
  await rm(output, { force: true });
  const jest = spawn(process.execPath, [...JEST, ...options, '--runTestsByPath', ...paths], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [stderr, [code, signal]] = await Promise.all([text(jest.stderr), once(jest, 'exit')]);
  if (!existsSync(output))
    return tests.map(() => ({
      status: 'failed',
      message: `Jest ended with ${signal ?? code} and no results.\n${stderr}`,
    }));
  const { testResults } = JSON.parse(await readFile(output, 'utf8'));
  return tests.map(([file, title]) => {
    const suite = testResults.find(({ name }) => name.endsWith(join('__tests__', file)));
    const test = suite?.assertionResults.find((one) => one.title === title);
    if (!test) return { status: 'absent', message: suite?.assertionResults.length === 0 ? suite.message : '' };
    return { status: test.status, message: test.failureMessages.join('\n') };
  });
}
