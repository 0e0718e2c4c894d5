import { expect, test } from '@jest/globals';
import { parseConfig } from '../../src/config/parse.js';
import { readMetadata } from '../../src/model/metadata/index.js';

const CONFIG = 'slots: 3\nprotected-paths:\n  - infra/**\nbudget:\n  per-day-usd: 12.5\n';
const BODY = '---\nid: B7\ndepends:\n  - 12\n---\n\nBlocked by #14\n\n## Dependencies\n\n- acme/api#3\n';

test.each([
  ['spaces at the ends of lines', (text) => text.replaceAll('\n', '  \n')],
  ['no last line end', (text) => text.trimEnd()],
  ['blank lines around it', (text) => `\n\n${text}\n\n`],
  ['no-break spaces from a web page', (text) => text.replaceAll(' ', '\u00a0')],
])('a config and a body read the same with %s', (_, saved) => {
  expect(parseConfig(saved(CONFIG), 'pool.yml')).toEqual(parseConfig(CONFIG, 'pool.yml'));
  expect(readMetadata(saved(BODY), 'acme/app')).toEqual(readMetadata(BODY, 'acme/app'));
});

test('a config that ends in a divider is told to remove it', () => {
  expect(() => parseConfig(`---\n${CONFIG}---\n`, 'pool.yml')).toThrow(/line 7: "---" starts a second YAML document/);
});
