import { z } from 'zod';
import { DAY, fromIso, HOUR, MINUTE, SECOND } from '../model/time.js';
import { readNumber, tidy } from './spellings.js';

const UNITS: [RegExp, number][] = [
  [/^(?:s|secs?|seconds?)$/, SECOND],
  [/^(?:m|mins?|minutes?)$/, MINUTE],
  [/^(?:h|hrs?|hours?)$/, HOUR],
  [/^(?:d|days?)$/, DAY],
  [/^(?:w|wks?|weeks?)$/, 7 * DAY],
];

const DURATION_PART = /([\d.,]+) ?([a-z]+)(?:,? and |, ?| )?/gy;
const TIME =
  /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?)? ?(?:z|utc|gmt)?(?:(?<=:.*)([+-]\d\d)(?::?(\d\d))?)?$/;

/** Milliseconds, from `8h`, `8 hours`, `1d 12h` or `1h30`. A number alone has no unit, so it is not a duration. */
export function readDuration(text: string): number | undefined {
  const duration = tidy(text)
    .replace(/^(?:in |for |\+)/, '')
    .replace(/(?<=\dh[0-5]\d)$/, 'm');
  const parts = [...duration.matchAll(DURATION_PART)];
  if (parts.length === 0 || parts.map(([part]) => part).join('') !== duration) return undefined;
  let total = 0;
  for (const [, number = '', unitName = ''] of parts) {
    const count = readNumber(number);
    const unit = UNITS.find(([names]) => names.test(unitName))?.[1];
    if (count === undefined || unit === undefined) return undefined;
    total += count * unit;
  }
  return Math.round(total);
}

/** From a duration, or from a number of minutes. */
export function readMinutes(text: string): number | undefined {
  const duration = readDuration(text);
  return duration === undefined ? readNumber(text) : duration / MINUTE;
}

/** An ISO time, in UTC unless it names an offset. A date alone means its first moment, the reading that spends less. */
export function readTime(text: string): number | undefined {
  const match = TIME.exec(tidy(text));
  if (!match) return undefined;
  const [, date, hour = '0', minute = '00', second = '00', offsetHours = '+00', offsetMinutes = '00'] = match;
  const iso = `${date}T${hour.padStart(2, '0')}:${minute}:${second}${offsetHours}:${offsetMinutes}`;
  // Parsing alone would take 30 February for a day in March.
  return z.iso.datetime({ offset: true }).safeParse(iso).success ? fromIso(iso) : undefined;
}
