import { digestOf } from '../model/issue.js';
import type { ItemRecord } from '../model/record.js';
import type { Context } from './context.js';

/** What decides who owns an item. */
export type Owned = Pick<ItemRecord, 'item' | 'locks'>;

/** How much of something an item takes. */
export type Use = Owned & { amount: number };

/** A lock needs one judge, so the first shard owns whatever takes one. */
export function ownerOf({ shards }: Context, { item, locks }: Owned): number {
  return shards === 1 || locks.length > 0 ? 1 : (Number.parseInt(digestOf(item).slice(0, 8), 16) % shards) + 1;
}

export function owns(context: Context, owned: Owned): boolean {
  return ownerOf(context, owned) === context.snapshot.shard.index;
}

/**
 * What a shard may still take of a total, in whole units. Shards decide at the same time without hearing of each
 * other, so each keeps to a fixed share. What others hold beyond theirs, as after a change in their number, is taken
 * off it.
 */
export function shareLeft(
  context: Context,
  total: number,
  uses: readonly Use[],
  shard = context.snapshot.shard.index,
): number {
  const { shards } = context;
  const left = Array.from(
    { length: shards },
    (_, index) => Math.floor(total / shards) + (index < total % shards ? 1 : 0),
  );
  for (const use of uses) {
    const index = ownerOf(context, use) - 1;
    left[index] = (left[index] ?? 0) - use.amount;
  }
  const excess = left.reduce((sum, amount, index) => (index === shard - 1 ? sum : sum + Math.min(0, amount)), 0);
  return (left[shard - 1] ?? 0) + excess;
}
