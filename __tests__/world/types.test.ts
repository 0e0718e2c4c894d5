import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { ROOT } from '../support/process.js';

test("the world's REST replies have the types of GitHub's OpenAPI description", () => {
  const args = ['node_modules/typescript/bin/tsc', '--project', '__tests__/world'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: '' });
});
