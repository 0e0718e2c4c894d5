import { isDeepStrictEqual } from 'node:util';

/** Equal as stored: neither the order of keys nor an undefined field counts. */
export function sameJson(one: object | undefined, other: object | undefined): boolean {
  return one === other || isDeepStrictEqual(JSON.parse(JSON.stringify([one])), JSON.parse(JSON.stringify([other])));
}
