import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parseConfig } from '../../src/config/parse.js';
import { configJsonSchema } from '../../src/config/schema.js';

test('agent-pool.schema.json is current; `npm run schema` writes it', () => {
  const published = readFileSync(new URL('../../agent-pool.schema.json', import.meta.url), 'utf8');
  expect(published).toBe(`${JSON.stringify(configJsonSchema(), undefined, 2)}\n`);
});

test('a mention that could never be found is refused', () => {
  expect(() => parseConfig('mention: agent!', 'the test')).toThrow('one word after / or @');
  expect(parseConfig("mention: '@pool-app[bot]'", 'the test').mention).toBe('@pool-app[bot]');
});
