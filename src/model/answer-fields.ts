/** The kinds of value in an agent's answer. Each reads its own output unchanged, so an answer can be stored and read again. */
import { z } from 'zod';
import { clipStored } from './clip.js';

/** An agent that says too much is clipped, since asking again costs a run. */
export function prose(maxBytes: number) {
  return z
    .string()
    .trim()
    .min(1, 'must not be empty')
    .overwrite((text) => clipStored(text, maxBytes));
}

/** Text that may be left out. */
export function remark(maxBytes: number) {
  return z
    .string()
    .nullish()
    .transform((text) => clipStored(text?.trim() ?? '', maxBytes));
}

/** One of the table's keys, in any case, or one of the other words that it lists for that key. */
export function keyword<const K extends string>(synonyms: Record<K, string[]>) {
  const keys = Object.keys(synonyms) as K[];
  return z.preprocess((value) => {
    const word =
      typeof value === 'string'
        ? value
            .trim()
            .toLowerCase()
            .replace(/[\s_]+/g, '-')
        : '';
    return keys.find((key) => key === word || synonyms[key].includes(word)) ?? value;
  }, z.enum(keys));
}

/** The first `max` items. Nothing is an empty list, and one item alone a list of one. */
export function upTo<T extends z.ZodType>(max: number, item: T) {
  return z.preprocess((value) => [value ?? []].flat().filter(Boolean).slice(0, max), z.array(item)).default([]);
}
