import { Refusal } from '../refusal.js';
import type { Args } from './resolver.js';

/** A place in a list. Ranks rise along it, so a cursor stays right when nodes come, go or move. */
export type Rank = [number, number];

export function compareRanks(a: Rank, b: Rank): number {
  return a[0] - b[0] || a[1] - b[1];
}

function decode(cursor: string): Rank {
  const [, major, minor] =
    Buffer.from(cursor, 'base64')
      .toString()
      .match(/^cursor:(-?\d+),(-?\d+)$/) ?? [];
  if (!major) throw new Refusal(`\`${cursor}\` does not appear to be a valid cursor.`, 'INVALID_CURSOR_ARGUMENTS');
  return [Number(major), Number(minor)];
}

function firstIndex(length: number, isPast: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function connect<T>(list: T[], args: Args, rank: (node: T, index: number) => Rank = (_, index) => [index, 0]) {
  const rankAt = (index: number) => rank(list[index] as T, index);
  const seek = (cursor: string, least: number) =>
    firstIndex(list.length, (index) => compareRanks(rankAt(index), decode(cursor)) >= least);
  let start = args.after ? seek(args.after, 1) : 0;
  let end = args.before ? seek(args.before, 0) : list.length;
  if (args.last) start = Math.max(start, end - args.last);
  else end = Math.min(end, start + (args.first ?? 0));
  const nodes = list.slice(start, end);
  const cursor = (index: number) => (nodes.length > 0 ? btoa(`cursor:${rankAt(index)}`) : null);
  return {
    totalCount: list.length,
    nodes,
    edges: () => nodes.map((node, index) => ({ node, cursor: cursor(start + index) })),
    pageInfo: () => ({
      hasNextPage: end < list.length,
      hasPreviousPage: start > 0,
      startCursor: cursor(start),
      endCursor: cursor(end - 1),
    }),
  };
}
