/**
 * The kinds of value in the config. The YAML is read with every scalar as text, so that `base: 1.10` stays as typed,
 * and each kind reads its own spellings. An issue's message is what was expected, as the end of a sentence.
 */
import { z } from 'zod';
import { AMOUNT_EXPECTED, readAmount, readBoolean, readWholeNumber, tidy, wholeNumberExpected } from './spellings.js';
import { didYouMean, oneOf } from './suggest.js';
import { readMinutes } from './times.js';

/** A comma within brackets belongs to its item, as in `test (linux, 20)` and `*.{js,ts}`. */
const LIST_ITEM = /(?:\([^()]*\)|\{[^{}]*\}|[^,\n])+/g;

/** Text that `read` cannot read goes to the schema unchanged, to be refused there. */
export function spelled<T extends z.ZodType>(read: (text: string) => unknown, schema: T) {
  return z.preprocess((value) => (typeof value === 'string' ? (read(value) ?? value) : value), schema);
}

export const flag = spelled(readBoolean, z.boolean('true or false.'));
export const dollars = spelled(readAmount, z.number(`${AMOUNT_EXPECTED}.`).positive());
export const minutes = spelled(readMinutes, z.number('a number of minutes above zero, such as 45.').positive());

export function count(max?: number) {
  const atLeastOne = z.int(`${wholeNumberExpected(max)}.`).min(1);
  return spelled(readWholeNumber, max === undefined ? atLeastOne : atLeastOne.max(max));
}

export function text(expected: string) {
  return z.string(`${expected}.`).trim().min(1);
}

export function word(expected: string) {
  return text(expected).regex(/^\S*$/);
}

/** `off` and `on` name the choices that `false` and `true`, in any spelling, stand for. */
export function choice<const T extends readonly string[]>(
  choices: T,
  switches: { on?: T[number]; off?: T[number] } = {},
) {
  const read = (typed: string): string | undefined => {
    const on = readBoolean(typed);
    if (on !== undefined) return on ? switches.on : switches.off;
    return choices.find((name) => name === tidy(typed));
  };
  const error = ({ input }: { input: unknown }): string =>
    `${oneOf(choices)}.${typeof input === 'string' ? didYouMean(input, choices) : ''}`;
  return spelled(read, z.enum(choices, { error }));
}

export function list<T extends z.ZodType>(item: T) {
  // Text that opens with a dash was meant for a list, and its items have run together.
  const split = (typed: string): string[] | undefined =>
    /^[-–—•]/.test(typed) ? undefined : (typed.match(LIST_ITEM)?.filter((part) => !isBlank(part)) ?? []);
  return spelled(split, z.array(item, 'a list, such as [one, two].'));
}

/** Two that have run together would match no file, and so protect nothing. */
export const globs = list(text("one path or glob to an item, such as '.github/**'").regex(/^(?!.*[*,;/]\s)/));

/** Fixed keys, of which an empty one means its default. */
export function section<T extends z.ZodRawShape>(shape: T) {
  const keys = Object.keys(shape);
  const withoutBlanks = (value: unknown): unknown => {
    if (value === null) return {};
    if (typeof value !== 'object' || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).filter(([key, held]) => !(keys.includes(key) && isBlank(held))));
  };
  return z.preprocess(withoutBlanks, z.strictObject(shape, `keys with values, from: ${keys.join(', ')}.`));
}

function isBlank(value: unknown): boolean {
  return value === null || (typeof value === 'string' && value.trim() === '');
}
