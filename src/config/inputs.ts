import { quoted } from '../model/clip.js';
import { MAX_SLOTS } from '../model/config.js';
import { UserError } from '../model/errors.js';
import type { Bounds } from '../model/order.js';
import type { Shard } from '../model/snapshot.js';
import { formatTime, fromIso } from '../model/time.js';
import { MAX_LABEL_CHARS } from './labels.js';
import { AMOUNT_EXPECTED, readAmount, readBoolean, readWholeNumber, tidy, wholeNumberExpected } from './spellings.js';
import { didYouMean, oneOf } from './suggest.js';
import { readDuration, readMinutes, readTime } from './times.js';

export const ACTIONS = ['start', 'stop', 'pause', 'resume', 'tick', 'status', 'doctor'] as const;
export type Action = (typeof ACTIONS)[number];

/** The two jobs of the worker workflow, which take no other input but the token. */
export const WORKER_ACTIONS = ['work', 'publish'] as const;
export type WorkerAction = (typeof WORKER_ACTIONS)[number];

const DEFAULT_WATCH_MINUTES = 12;
const MAX_WATCH_MINUTES = 300;
const MAX_SHARDS = 20;
const LAST_ISO_TIME = fromIso('9999-12-31T23:59:59Z');

export interface Inputs {
  action: Action;
  order: Bounds;
  dryRun: boolean;
  watchMinutes: number;
  config?: string;
  shard?: Shard;
}

/** Reads one input: undefined if it is empty, or if it is refused, which is then on record. */
type Take = <T>(name: string, parse: (text: string) => T | undefined, expected: string) => T | undefined;

/** Throws a `UserError` that names every refused input. */
export function parseInputs(
  read: (name: string) => string,
  now: number,
  called = (name: string): string => `The input \`${name}\``,
): Inputs {
  const action = readAction(read('action'));
  const faults: string[] = [];
  const take: Take = (name, parse, expected) => {
    const text = read(name).trim();
    if (text === '') return undefined;
    const value = parse(text);
    if (value === undefined) faults.push(`${called(name)} is ${quoted(text)}. Give ${expected}, or leave it empty.`);
    return value;
  };

  // A form keeps its last values, and a leftover must never get in the way of halting the pool.
  const halts = action === 'stop' || action === 'pause';
  const watch = halts
    ? readWatch(read('watch'))
    : take('watch', readWatch, `minutes from 0 to ${MAX_WATCH_MINUTES}, such as ${DEFAULT_WATCH_MINUTES}`);
  const config = read('config');
  const inputs: Inputs = {
    action,
    order: action === 'start' ? readOrder(take, now) : {},
    dryRun: take('dry-run', readBoolean, 'true or false') ?? false,
    watchMinutes: watch ?? DEFAULT_WATCH_MINUTES,
    shard: halts
      ? undefined
      : take('shard', readShard, `this pool's number and how many there are, up to ${MAX_SHARDS}, such as 2/4`),
    config: config.trim() === '' ? undefined : config,
  };
  if (faults.length > 0) throw new UserError(faults.join('\n'));
  return inputs;
}

function readAction(text: string): Action {
  if (text.trim() === '') return 'tick';
  const action = ACTIONS.find((name) => name === tidy(text).replace(/\.$/, ''));
  if (action) return action;
  throw new UserError(`The input \`action\` is ${quoted(text)}. Give ${oneOf(ACTIONS)}.${didYouMean(text, ACTIONS)}`);
}

function readOrder(take: Take, now: number): Inputs['order'] {
  return {
    slots: take('max-slots', (text) => within(readWholeNumber(text), 1, MAX_SLOTS), wholeNumberExpected(MAX_SLOTS)),
    until: take(
      'until',
      (text) => readDeadline(text, now),
      `a duration with its unit, such as 8h or 3d, or a real date and time in the future (it is now ${formatTime(now)})`,
    ),
    budgetUsd: take('budget-usd', (text) => within(readAmount(text), Number.MIN_VALUE), AMOUNT_EXPECTED),
    maxMerges: take('max-merges', (text) => within(readWholeNumber(text), 1), wholeNumberExpected()),
    onlyLabel: take(
      'only-label',
      (text) => ([...text].length <= MAX_LABEL_CHARS && !/[\r\n]/.test(text) ? text : undefined),
      `the name of one label, of at most ${MAX_LABEL_CHARS} characters`,
    ),
  };
}

function readDeadline(text: string, now: number): number | undefined {
  const duration = readDuration(text);
  return within(duration === undefined ? readTime(text) : now + duration, now + 1, LAST_ISO_TIME);
}

function readShard(text: string): Shard | undefined {
  const [index = 0, count = 0] = /^(\d+) ?(?:\/|of) ?(\d+)$/.exec(tidy(text))?.slice(1).map(Number) ?? [];
  return index >= 1 && index <= count && count <= MAX_SHARDS ? { index, count } : undefined;
}

function readWatch(text: string): number | undefined {
  return within(readMinutes(text), 0, MAX_WATCH_MINUTES);
}

function within(value: number | undefined, min: number, max = Number.MAX_SAFE_INTEGER): number | undefined {
  return value !== undefined && value >= min && value <= max ? value : undefined;
}
