import { z } from 'zod';
import { type Actor, isAmong } from './actor.js';
import { hasMarker, type MarkerFormat, markerValue, writeMarker } from './marker.js';

const originSchema = z.object({ parent: z.number(), nth: z.number(), relation: z.enum(['child', 'follow-up']) });

/** Which issue the pool opened this one for. It finds the issue again after a crash, and approves nothing. */
export type Origin = z.infer<typeof originSchema>;

const ORIGIN: MarkerFormat<Origin> = { kind: 'origin', schema: originSchema };

/** As the last line, since front matter has to come first. */
export function withOrigin(body: string, origin: Origin): string {
  return `${body}\n\n${writeMarker(ORIGIN, origin)}`;
}

export function originOf(issue: { body: string; author?: Actor }, identities: readonly Actor[]): Origin | undefined {
  if (!isAmong(issue.author, identities)) return undefined;
  const line = issue.body.split(/\r?\n/).findLast(hasMarker);
  return markerValue(ORIGIN, line ?? '');
}

export function sameOrigin(one: Origin | undefined, other: Omit<Origin, 'relation'>): boolean {
  return one?.parent === other.parent && one.nth === other.nth;
}
