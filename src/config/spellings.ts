/** Values as people type them. Each reader gives undefined for text that it cannot read in exactly one way. */

const YES = ['true', 'yes', 'y', 'on', '1'];
const NO = ['false', 'no', 'n', 'off', '0'];

/** Longer than any number, amount or time, and short enough for no pattern to be slow. */
const MAX_VALUE_CHARS = 100;

export const AMOUNT_EXPECTED = 'an amount of US dollars above zero, such as 25, 12.50 or 1000 (no thousands separator)';

export function wholeNumberExpected(max?: number): string {
  return max === undefined ? 'a whole number, 1 or more' : `a whole number from 1 to ${max}`;
}

/** Lower case, with plain digits and single spaces. Empty for text that is too long to be a value. */
export function tidy(text: string): string {
  const tidied = text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
  return tidied.length > MAX_VALUE_CHARS ? '' : tidied;
}

export function readBoolean(text: string): boolean | undefined {
  const word = tidy(text);
  if (YES.includes(word)) return true;
  return NO.includes(word) ? false : undefined;
}

export function readWholeNumber(text: string): number | undefined {
  const digits = /^\+?(\d{1,9})(?:[.,]0{1,2})?$/.exec(tidy(text))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** With a decimal point or a decimal comma. */
export function readNumber(text: string): number | undefined {
  const number = tidy(text);
  // `1,000` and `1.000` are one or a thousand, depending on the country.
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(number)) return undefined;
  if (/^(?:\d+|\d*[.,]\d+)$/.test(number)) return Number(number.replace(',', '.'));
  const grouped = /^([1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(number);
  return grouped?.[1] ? Number(`${grouped[1].replace(/\D/g, '')}.${grouped[3] ?? 0}`) : undefined;
}

export function readAmount(text: string): number | undefined {
  return readNumber(withoutCurrency(text));
}

/** A price per million tokens may have three decimals and is never in the thousands, so `1.875` is not ambiguous. */
export function readPrice(text: string): number | undefined {
  const number = withoutCurrency(text);
  return /^\d+\.\d+$/.test(number) ? Number(number) : readNumber(number);
}

function withoutCurrency(text: string): string {
  return tidy(text).replace(/^(?:us ?\$|usd|\$) ?| ?(?:us\$|usd|\$|dollars?)$/g, '');
}
