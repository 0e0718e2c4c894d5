import { expect, test } from '@jest/globals';
import { parseConfig } from '../../src/config/parse.js';
import { WORKER_PATH, workerSettings } from '../../src/model/runner.js';
import { doctor } from '../../src/tick/doctor.js';
import { scenario } from '../support/scenario.js';
import { WORKER_WORKFLOW } from '../world/worker/worker.js';

const config = (text: string) => parseConfig(text, 'the test');

test('a stage on another engine takes that engine’s model, not the default’s', () => {
  const { stages } = config('stages: { default: { model: grok-4.6, effort: high }, review: { engine: Claude } }');
  expect(stages.fix).toMatchObject({ engine: 'cursor', model: 'grok-4.6', effort: 'high' });
  expect(stages.review).toMatchObject({ engine: 'claude', model: 'sonnet', effort: undefined });
});

test('a version and a command reach the worker as typed', () => {
  const parsed = config("engines: { codex: { version: v1.10.0 }, command: { run: [go, 'a, b', 1.10, '{model}'] } }");
  expect(workerSettings(parsed, 'codex').program).toEqual({ version: '1.10.0' });
  expect(workerSettings(parsed, 'command').program).toEqual({ run: ['go', 'a, b', '1.10', '{model}'] });
});

test.each([
  ['engines: { claude: { version: "github:some/fork" } }', 'an exact version'],
  ['engines: { command: { run: aider --yes } }', 'a list of arguments'],
  ['engines: { command: { run: [aider, {prompt-file}] } }', 'Put a placeholder in quotes'],
  ['slots: 2\nstages: { fix: { engine: command } }', /line 2: .*engines\.command\.run/],
])('%s is refused', (text, said) => {
  expect(() => config(text)).toThrow(said);
});

test.each([
  ['claude', WORKER_WORKFLOW, []],
  ['claude', WORKER_WORKFLOW.replace('cache-mode: read', ''), ['may write a cache']],
  ['claude', undefined, ['There is no worker workflow']],
  ['claude', WORKER_WORKFLOW.replace('action: publish', 'action: tick'), ['another for "action: publish"']],
  ['claude', WORKER_WORKFLOW.replace('contents: read', 'contents: write'), ['may write to the repository']],
  ['claude', WORKER_WORKFLOW.replace(/ *github-token: .*\n/, ''), ['CI on its pull requests is held']],
  ['codex', WORKER_WORKFLOW, ['has no price']],
])('doctor on the worker, row %#', async (engine, text, problems) => {
  const files = text ? { [WORKER_PATH]: text } : {};
  const { pool } = await scenario({ files, config: `stages: { default: { engine: ${engine} } }` });
  const { findings } = (await doctor(pool.session({ cursorApiKey: undefined }))).checkup;
  const found = findings.filter(({ check }) => ['worker', 'engines'].includes(check)).map(({ problem }) => problem);
  expect(found).toEqual(problems.map((problem) => expect.stringContaining(problem)));
});
