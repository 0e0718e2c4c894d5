import { expect, test } from '@jest/globals';
import { allWorkflows, readText } from './documented.js';
import { runTool, scratch } from './tools.js';

const WORKFLOWS = Object.fromEntries(
  allWorkflows().map(({ source, text }) => [`.github/workflows/${source.replace(/\W+/g, '-')}.yml`, text]),
);
const AUDITED = {
  ...WORKFLOWS,
  'action.yml': readText('action.yml'),
  '.github/dependabot.yml': readText('.github/dependabot.yml'),
};

test('actionlint accepts every workflow', async () => {
  expect(await runTool('actionlint', Object.keys(WORKFLOWS), scratch(WORKFLOWS))).toEqual({ code: 0, log: '' });
});

test('zizmor has no finding', async () => {
  const { code, log } = await runTool('zizmor', ['--offline', '--strict-collection', '--quiet', '.'], scratch(AUDITED));
  expect(log).toContain('No findings to report');
  expect(code).toBe(0);
});

test('each finding that zizmor is told to ignore has its reason beside it', () => {
  const lines = Object.values(AUDITED).flatMap((text) => text.split('\n'));
  expect(lines.filter((line) => /zizmor: ignore\[[^\]]*\](?! \S+ \S+ \S)/.test(line))).toEqual([]);
});
