import { z } from 'zod';
import { messageOf } from './errors.js';

/**
 * A marker is versioned JSON in an HTML comment at the very start of a body. Nowhere else does one count, so text
 * that the pool quotes can never become one.
 */
export interface MarkerFormat<T> {
  kind: string;
  schema: z.ZodType<T>;
}

export type MarkerReading<T> = { value: T } | { problem: string };

const PREFIX = '<!-- agent-pool:';
const VERSION = 1;
const versioned = z.looseObject({ v: z.number() });

export function writeMarker<T extends object>(format: MarkerFormat<T>, value: T): string {
  // These could end the comment, or notify someone from inside it.
  const json = JSON.stringify({ v: VERSION, ...value }).replace(
    /[<>@\u2028\u2029]|-(?=-)/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${opening(format)}${json} -->`;
}

/** `undefined` when the body has no marker of this kind. */
export function readMarker<T>(format: MarkerFormat<T>, body: string): MarkerReading<T> | undefined {
  const start = opening(format);
  if (!body.startsWith(start)) return undefined;
  let json: unknown;
  try {
    json = JSON.parse(body.slice(start.length, body.indexOf(' -->')));
  } catch (error) {
    return { problem: `its hidden JSON is damaged (${messageOf(error)}); restore it from the edit history` };
  }
  const version = versioned.safeParse(json).data?.v;
  if (version !== undefined && version !== VERSION) {
    return { problem: `it has format version ${version} and this release reads ${VERSION}; upgrade agent-pool` };
  }
  const parsed = format.schema.safeParse(json);
  if (parsed.success) return { value: parsed.data };
  return { problem: `its hidden JSON is damaged (${z.prettifyError(parsed.error)}); restore it from the edit history` };
}

export function markerValue<T>(format: MarkerFormat<T>, body: string): T | undefined {
  const reading = readMarker(format, body);
  return reading && 'value' in reading ? reading.value : undefined;
}

function opening(format: MarkerFormat<unknown>): string {
  return `${PREFIX}${format.kind} `;
}

/** Whether it claims to be the pool's, truly or not. Such a text never asks anything of the pool. */
export function hasMarker(body: string): boolean {
  return body.startsWith(PREFIX);
}
