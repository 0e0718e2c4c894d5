import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../support/process.js';
import { commands } from './commands.js';
import { bill, quota, runs } from './runs.js';
import { markdown, misses, type Table } from './table.js';
import { growth, shapes, startUp, ticks } from './ticks.js';

const PARTS: Record<string, (trace: boolean) => Promise<Table>> = {
  ticks,
  'start-up': startUp,
  growth,
  shapes,
  commands,
  quota,
  runs,
  bill,
};
const PAGE = join(ROOT, 'docs/performance.md');

const { values, positionals } = parseArgs({
  options: { write: { type: 'boolean' }, trace: { type: 'boolean' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part "${unknown}". Choose from ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

async function replaceTable(name: string, table: string): Promise<void> {
  const marked = new RegExp(`(<!-- bench:${name} -->\n)[^]*?(<!-- /bench -->)`);
  const page = await readFile(PAGE, 'utf8');
  if (!marked.test(page)) throw new Error(`${PAGE} has no table marked "bench:${name}".`);
  await writeFile(
    PAGE,
    page.replace(marked, (_, open, close) => `${open}\n${table}\n\n${close}`),
  );
}

console.log(`Node ${process.version}, against a simulated GitHub and Cursor. Targets are in brackets.`);
let missed = 0;
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const table = await PARTS[name](values.trace ?? false);
  console.log(`\n${name}\n\n${markdown(table)}`);
  if (values.write) await replaceTable(name, markdown(table));
  missed += misses(table);
}
console.log(missed === 0 ? '\nEvery target is met.' : `\nTargets missed: ${missed}.`);
process.exitCode = missed === 0 ? 0 : 1;
