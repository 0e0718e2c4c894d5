import { expect, test } from '@jest/globals';
import { matchesAny } from '../../src/model/glob.js';

const PATHS = ['infra/dns/zone.tf', 'src/infra/a.ts', 'Makefile'];

test.each([
  ...['infra', 'infra/', './infra/', '/Infra', 'infra/**'].map((glob) => [glob, ['infra/dns/zone.tf']]),
  ['/Makefile', ['Makefile']],
  ['/', PATHS],
  ['./', PATHS],
])('%j covers %j', (glob, covered) => {
  expect(PATHS.filter(matchesAny([glob]))).toEqual(covered);
});
