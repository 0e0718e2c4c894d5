import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { generatedFiles, pathOf } from '../../.ci/generated.js';
import { parseConfig } from '../../src/config/parse.js';

test.each(Object.entries(generatedFiles()))('%s is current; `npm run generate` writes it', (file, text) => {
  expect(readFileSync(pathOf(file), 'utf8')).toBe(text);
});

test('the example on the configuration page is a valid config', () => {
  const [, example] = /```yaml\n([\s\S]*?)```/.exec(readFileSync(pathOf('docs/configuration.md'), 'utf8'));
  expect(parseConfig(example, 'the page').stages.review.effort).toBe('high');
});

test('a mention that could never be found is refused', () => {
  expect(() => parseConfig('mention: agent!', 'the test')).toThrow('one word after / or @');
  expect(parseConfig("mention: '@pool-app[bot]'", 'the test').mention).toBe('@pool-app[bot]');
});
