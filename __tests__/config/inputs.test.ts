import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseInputs } from '../../src/config/inputs.js';
import { UserError } from '../../src/model/errors.js';

const NOW = Date.parse('2027-01-01T12:00:00Z');
const parse = (inputs) => parseInputs((name) => inputs[name] ?? '', NOW);
const start = (inputs) => parse({ action: 'start', ...inputs });

test('empty inputs mean a tick', () => {
  expect(parse({ config: ' \n' })).toEqual({ action: 'tick', order: {}, dryRun: false, watchMinutes: 12 });
});

test('reads an order as typed on a phone', () => {
  const inputs = {
    action: ' Start ',
    'max-slots': '3 ',
    'max-merges': '10',
    'only-label': ' Big job ',
    'dry-run': 'Yes',
    watch: '0',
    config: '  slots: 2\n',
  };
  expect(parse(inputs)).toEqual({
    action: 'start',
    order: { slots: 3, maxMerges: 10, onlyLabel: 'Big job' },
    dryRun: true,
    watchMinutes: 0,
    config: '  slots: 2\n',
  });
});

test.each([
  ['$200', 200],
  ['200 USD', 200],
  ['US$ 12,50', 12.5],
  ['0.125', 0.125],
  ['1,000.50', 1000.5],
  ['1.000,50', 1000.5],
  ['1\u00a0000', 1000],
])('budget-usd %j is %d', (text, dollars) => {
  expect(start({ 'budget-usd': text }).order.budgetUsd).toBe(dollars);
});

test.each([
  ['8h', '2027-01-01T20:00Z'],
  ['8 Hours', '2027-01-01T20:00Z'],
  ['1d 12h', '2027-01-03T00:00Z'],
  ['1d,12h', '2027-01-03T00:00Z'],
  ['90m', '2027-01-01T13:30Z'],
  ['1,5h', '2027-01-01T13:30Z'],
  ['1h30', '2027-01-01T13:30Z'],
  ['2027-01-04', '2027-01-04T00:00Z'],
  ['2027-01-04 9:00', '2027-01-04T09:00Z'],
  ['2027-01-04 09:00 UTC', '2027-01-04T09:00Z'],
  ['2027-01-04T09:00:00.000Z', '2027-01-04T09:00Z'],
  ['2027-01-04T09:00-0300', '2027-01-04T12:00Z'],
])('until %j is %s', (text, time) => {
  expect(start({ until: text }).order.until).toBe(Date.parse(time));
});

test.each([
  ['12m', 12],
  ['5h', 300],
])('watch %j is %i minutes', (watch, minutes) => {
  expect(parse({ watch }).watchMinutes).toBe(minutes);
});

test.each([
  ['action', ['strat', 'start stop']],
  ['budget-usd', ['1,000', '1.000', '0', '-5', 'NaN', 'Infinity', '1e3', '€20', 'R$ 20', '1,2,3']],
  [
    'until',
    [
      '8',
      '0h',
      '-8h',
      '3 months',
      'Monday',
      '2026-12-31',
      '2027-02-30',
      '2027-01-04T25:00',
      '04/01/2027',
      '9999999999d',
    ],
  ],
  ['max-slots', ['0', '101', '2.5', '1.000', 'five']],
  ['max-merges', ['0', '-1']],
  ['only-label', ['x'.repeat(51)]],
  ['watch', ['-1', '301', 'long']],
  ['dry-run', ['maybe']],
])('refuses a bad %s by name and value', (name, values) => {
  for (const value of values)
    expect(() => start({ [name]: value })).toThrow(`The input \`${name}\` is "${value}". Give `);
});

test('names all the faults at once, and the likely action', () => {
  expect(() => start({ until: 'x', watch: 'x' })).toThrow(/`watch`[\s\S]*`until`/);
  expect(() => parse({ action: 'puase' })).toThrow('Did you mean `pause`?');
});

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[$\d., dhm:-]{0,8}$/));
const leftovers = fc.dictionary(
  fc.constantFrom('max-slots', 'until', 'budget-usd', 'max-merges', 'only-label', 'watch', 'config'),
  text,
);

test('no leftover value keeps the pool from halting', () => {
  fc.assert(
    fc.property(fc.constantFrom('stop', 'pause'), leftovers, (action, inputs) => {
      expect(parse({ ...inputs, action })).toMatchObject({ action, order: {} });
    }),
  );
});

test('any bound is either refused or finite and above zero', () => {
  fc.assert(
    fc.property(fc.constantFrom('max-slots', 'until', 'budget-usd', 'max-merges'), text, (name, value) => {
      let bounds;
      try {
        bounds = Object.values(start({ [name]: value }).order).filter((bound) => Number.isFinite(bound) && bound > 0);
      } catch (error) {
        return error instanceof UserError;
      }
      return bounds.length === (value.trim() === '' ? 0 : 1);
    }),
    { numRuns: 1000 },
  );
});
