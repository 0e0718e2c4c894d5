import { z } from 'zod';
import { type Actor, actorOf } from '../model/actor.js';
import type { IssueState } from '../model/issue.js';
import { fromIso } from '../model/time.js';

/** The pieces that many selections share: each is its fields, and the shape that checks and converts them. */

export const time = z.iso.datetime({ offset: true }).transform(fromIso);

export function optional<T>(shape: z.ZodType<T>): z.ZodType<T | undefined> {
  return shape.nullish().transform((value) => value ?? undefined);
}

export const ACTOR = '{ __typename login }';
export const actor: z.ZodType<Actor | undefined> = optional(
  z
    .object({ __typename: z.string(), login: z.string() })
    .transform((node) => actorOf(node.login, node.__typename === 'Bot')),
);

export function nodes<T>(node: z.ZodType<T>): z.ZodType<T[]> {
  return z.object({ nodes: z.array(node) }).transform((connection) => connection.nodes);
}

export const LABELS = 'labels(first: 100) { nodes { name } }';
export const labels = nodes(z.object({ name: z.string() }).transform(({ name }) => name));

/** `cursor` leads to the next page in the direction of travel, and is absent on the last. */
export interface Page<T> {
  nodes: T[];
  cursor?: string;
}

export const FORWARD = 'pageInfo { more: hasNextPage cursor: endCursor }';
export const BACKWARD = 'pageInfo { more: hasPreviousPage cursor: startCursor }';

export function page<T>(node: z.ZodType<T>): z.ZodType<Page<T>> {
  return z
    .object({ nodes: z.array(node), pageInfo: z.object({ more: z.boolean(), cursor: z.string().nullable() }) })
    .transform(({ nodes, pageInfo }) => ({ nodes, cursor: (pageInfo.more && pageInfo.cursor) || undefined }));
}

export const STATE = 'state stateReason';
export const stateFields = { state: z.string(), stateReason: z.string().nullish() };

/** Issues closed before GitHub recorded reasons have none, and count as completed. */
export function issueState({ state, stateReason }: { state: string; stateReason?: string | null }): IssueState {
  if (state === 'OPEN') return 'open';
  return stateReason === 'NOT_PLANNED' || stateReason === 'DUPLICATE' ? 'dropped' : 'completed';
}

/** Unwraps `{ [key]: value }`. */
export function at<T>(key: string, shape: z.ZodType<T>): z.ZodType<T> {
  return z.object({ [key]: shape }).transform((parent) => parent[key] as T);
}
