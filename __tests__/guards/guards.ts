/** Removes each safety guard in turn and requires its test to fail. Arguments choose guards by a part of their name. */
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runTests, type TestResult, withScratch } from './scratch.js';
import { GUARDS, type Guard } from './table.js';

const FAILED_ASSERTION = /^(Error: )?expect\(received\)\./m;

/** What keeps the guard from counting, if anything does. `before` is its test's result with the guard in place. */
async function problemWith(folder: string, guard: Guard, before: TestResult): Promise<string | undefined> {
  const { file, text, replacement, test } = guard;
  const named = `"${test[1]}" in ${test[0]}`;
  if (before.status === 'absent') return `There is no test ${named}. Update the table.\n${before.message}`;
  if (before.status !== 'passed') return `${named} fails with the guard in place.\n${before.message}`;

  const path = join(folder, 'src', file);
  const source = await readFile(path, 'utf8').catch((error) => {
    if (error.code !== 'ENOENT') throw error;
    return '';
  });
  const parts = source.split(text);
  if (parts.length === 1) return `\`${text}\` is no longer in src/${file}. Update the table.`;
  if (parts.length > 2) return `\`${text}\` is in src/${file} ${parts.length - 1} times. Give a longer text.`;

  await writeFile(path, parts.join(replacement));
  const [{ status, message }] = await runTests(folder, [test]);
  await writeFile(path, source);
  if (status === 'passed') return `${named} passes without the guard. Add a test that needs it.`;
  if (status === 'absent') return `The changed source does not load. Mend the replacement.\n${message}`;
  return FAILED_ASSERTION.test(message) ? undefined : `${named} fails, but not by an assertion.\n${message}`;
}

const words = process.argv.slice(2);
const chosen = GUARDS.filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
if (chosen.length === 0) throw new Error(`No guard's name holds "${words.join('" or "')}". See table.ts.`);

await withScratch(async (folder) => {
  console.log('Running the tests with every guard in place.');
  const tests = chosen.map(({ test }) => test);
  const before = await runTests(folder, tests);
  let proven = 0;
  for (const [index, guard] of chosen.entries()) {
    const problem = await problemWith(folder, guard, before[index]);
    if (!problem) proven++;
    console.log(problem ? `FAIL  ${guard.name}: ${problem.trim()}` : `ok    ${guard.name}`);
  }
  console.log(
    `\nA test failed for ${proven} of ${chosen.length} removed guards, in ${Math.round(process.uptime())} s.`,
  );
  process.exitCode = proven === chosen.length ? 0 : 1;
});
