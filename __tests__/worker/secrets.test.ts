import { expect, test } from '@jest/globals';
import { secretsOf } from '../../src/worker/secrets.js';

const PASSWORD = 'dummy"pass\\word\n123';
const { redact } = secretsOf({ DB_PASSWORD: PASSWORD }, 'dummy-token-0123456789');

test.each([
  ['a named secret', PASSWORD],
  ['a GitHub token', `ghp_${'a1B2'.repeat(9)}`],
  ['an npm token', `npm_${'a1B2'.repeat(9)}`],
  ['an Anthropic key', `sk-ant-${'a1B2'.repeat(12)}`],
  ['a private key', `-----BEGIN PRIVATE KEY-----\r\n${'A'.repeat(64)}\r\n${'B'.repeat(20)}=`],
])('%s is masked in text, in JSON and in JSON inside JSON', (_, secret) => {
  const [shown, masked] = [secret, '***'].map((line) => `Found:\n${line}"`);
  const inJson = (text) => JSON.stringify({ text });
  for (const written of [String, inJson, (text) => inJson(inJson(text))]) {
    expect(redact(written(shown))).toBe(written(masked));
  }
});
