import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { runAction } from '../support/process.js';
import { scenario } from '../support/scenario.js';
import { scratch } from '../workflow/tools.js';

test('a run sets its outputs, names its log groups and writes a summary, a report and a ledger', async () => {
  const { world, pool, cursor } = await scenario();
  for (const title of ['Add search', 'Add export', 'Add import']) pool.ready({ title });

  const run = await runAction(world, { action: 'start', 'max-slots': 2 });

  expect(run).toMatchObject({ code: 0, stderr: '' });
  expect(cursor.liveRuns()).toHaveLength(2);
  expect(run.outputs).toMatchObject({
    ...{ state: 'running', active: '2', queued: '1', started: '[1,2]', merged: '[]', blocked: '[]' },
    'spent-usd': '0.00',
    'dashboard-url': expect.stringMatching(`/acme/app/issues/${pool.dashboard?.number}$`),
  });
  const groups = run.stdout.match(/(?<=^::group::).*/gm) ?? [];
  expect([...new Set(groups)]).toEqual(['Store the command', 'Observe', 'Plan', 'Apply', 'Report']);
  expect(run.stdout.match(/^::endgroup::/gm)).toHaveLength(groups.length);
  for (const text of ['Running', 'Add search', 'Add import', cursor.agentFor(1).id])
    expect(run.summary).toContain(text);
  expect(run.report.decisions).toContainEqual(expect.objectContaining({ number: 1, kind: 'started' }));
  expect(
    run.ledger
      ?.trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).stage),
  ).toEqual(['implement', 'implement']);
});

test.each([
  ['an action', { action: 'strat' }, /`action` is "strat".*Did you mean .start./],
  ['a number', { action: 'start', 'max-slots': 'lots' }, /`max-slots` is "lots"\. Give .*100/],
  ['a config key', { action: 'start', config: 'slot: 3' }, /slot\b.*Did you mean .slots./],
])('%s that is wrong fails the run with its name, value and remedy, and writes nothing', async (_, inputs, message) => {
  const { world, pool } = await scenario();
  pool.ready();

  const { code, stdout, summary, outputs } = await runAction(world, inputs);

  expect(code).toBe(1);
  expect(stdout.match(/^::error::.*/gm)).toEqual([expect.stringMatching(message)]);
  expect(summary).toContain('The run failed');
  expect(outputs).toEqual({});
  expect(world.meter.writeLog).toEqual([]);
});

test('case 37: a title stays text in the log, the summary and the outputs', async () => {
  const { world, pool } = await scenario();
  const titles = ['::set-output name=state::x', 'a\n::error::x', 'a\r::stop-commands::x', 'a ##[error]x'];
  for (const title of [...titles, '</table> | @everyone -->']) pool.ready({ title });

  const { code, stdout, summary, outputs } = await runAction(world, { action: 'start' });

  expect(code).toBe(0);
  expect(stdout).toContain('set-output name=state');
  const commands = stdout.split(/[\r\n]/).flatMap((line) => /^\s*::([\w-]+)/.exec(line)?.[1] ?? []);
  expect(new Set(commands)).toEqual(new Set(['add-mask', 'group', 'endgroup']));
  expect(stdout).not.toContain('##[');
  expect(summary).not.toMatch(/<\/table>|@everyone|-->/);
  expect(outputs).toMatchObject({ state: 'running', started: '[1,2,3,4,5]' });
});

test.each([
  ['all goes well', false],
  ['Cursor repeats the key in a refusal', true],
])('no secret is left anywhere when %s', async (_, refuses) => {
  const { world, pool, github, cursor } = await scenario();
  const secrets = [github.tokens.default, cursor.apiKey, world.cache.env.ACTIONS_RUNTIME_TOKEN];
  const refusal = { status: 401, body: { error: { code: 'unauthorized', message: `Bad key ${cursor.apiKey}` } } };
  if (refuses) world.mount('cursor', '/cursor/v1/', () => refusal);
  pool.ready({ title: 'Add search' });

  const { stdout, ...rest } = await runAction(world, { action: 'start' }, { env: world.cache.env });

  expect(cursor.runs).toHaveLength(refuses ? 0 : 1);
  expect(stdout).toContain(`::add-mask::${github.tokens.default}\n::add-mask::${cursor.apiKey}\n`);
  const cached = world.cache.entries.map(({ archive }) => unpacked(archive));
  expect(cached).toEqual([expect.stringContaining('Add search')]);
  const left = JSON.stringify([stdout.replace(/^::add-mask::.*/gm, ''), rest, cached, world.meter.writeLog]);
  for (const secret of secrets) expect(left).not.toContain(secret);
});

/** From a file, so that tar can tell the compression. */
function unpacked(archive = Buffer.alloc(0)): string {
  return execFileSync('tar', ['-xOPf', 'archive'], { cwd: scratch({ archive }), encoding: 'utf8' });
}
