/** What is typed after a command. Each reader refuses before anything is sent. */

import { type Inputs, parseInputs } from '../config/inputs.js';
import { readDuration, readTime } from '../config/times.js';
import { quoted } from '../model/clip.js';
import { messageOf } from '../model/errors.js';
import { UsageError } from './answer.js';

/** Values by the name of the action's input, which is also the option's. */
export type Given = Record<string, string | undefined>;

export function readInputs(given: Given): Inputs {
  try {
    return parseInputs(
      (name) => given[name] ?? '',
      Date.now(),
      (name) => `--${name}`,
    );
  } catch (cause) {
    throw new UsageError(messageOf(cause), { cause });
  }
}

/** Nine digits at most, since GitHub's numbers have 32 bits. */
export function readIssueNumber(text: string): number {
  const [, number] = /^#?([1-9]\d{0,8})$/.exec(text.trim()) ?? [];
  if (!number) throw new UsageError(`${quoted(text)} is not an issue's number. Give one such as 12.`);
  return Number(number);
}

export function readSince(text: string): number {
  const duration = readDuration(text);
  const since = duration === undefined ? readTime(text) : Date.now() - duration;
  if (since === undefined) {
    throw new UsageError(`--since is ${quoted(text)}. Give a duration such as 7d, or a date such as 2027-01-08.`);
  }
  return Math.max(0, since);
}
