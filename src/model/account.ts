import { z } from 'zod';
import { type Dispatch, dispatchKey, dispatchSchema } from './dispatch.js';
import { type ItemRecord, liveDispatch, mergeSchema } from './record.js';

/** As much of a record as has to outlive it, since a person can delete the record or its whole issue. */
export const accountSchema = z.object({
  item: z.number(),
  runs: z.number(),
  /** What they have cost, with a live one at its cap. */
  usd: z.number(),
  /** When the last one began or ended or, if that is later, when it last merged. */
  at: z.number(),
  merges: z.array(mergeSchema).optional(),
  live: dispatchSchema
    .pick({ stage: true, engine: true, capUsd: true, runId: true })
    .extend({ session: z.uuid().optional() })
    .optional(),
});
export type Account = z.infer<typeof accountSchema>;

/** Those of the records that have had a run, the latest first. */
export function accountsOf(records: Iterable<ItemRecord>): Account[] {
  const accounts = [...records].flatMap((record): Account[] => {
    const { item, dispatches, merges } = record;
    const last = dispatches.at(-1);
    if (!last) return [];
    const { stage, engine, capUsd, runId, session, key } = last;
    const usd = dispatches.reduce((sum, { end, capUsd }) => sum + (end?.usd ?? capUsd), 0);
    const live = liveDispatch(record) && {
      stage,
      engine,
      capUsd,
      runId,
      session: session === key ? undefined : session,
    };
    const at = Math.max(last.end?.at ?? last.at, merges?.at(-1)?.at ?? 0);
    return [{ item, runs: dispatches.length, usd: Number(usd.toFixed(4)), at, merges, live }];
  });
  return accounts.sort((one, other) => other.at - one.at || one.item - other.item);
}

/** Stand-ins that keep its cost on the books and its keys from being used again. A live one is to be cancelled. */
export function dispatchesOf(repositoryId: number, { item, runs, usd, at, live }: Account): Dispatch[] {
  const ended = live ? runs - 1 : runs;
  const each = Math.max(0, usd - (live?.capUsd ?? 0)) / ended;
  return Array.from({ length: runs }, (_, index): Dispatch => {
    const own = index === ended ? live : undefined;
    const { stage = 'implement', engine = 'cursor', capUsd = each || 1, runId } = own ?? {};
    const key = dispatchKey(repositoryId, item, index + 1);
    const dispatch = {
      key,
      session: own?.session ?? key,
      stage,
      cause: 'first',
      engine,
      model: 'unknown',
      capUsd,
      at,
    } as const;
    return own
      ? { ...dispatch, runId, cancelling: 'withdrawn' }
      : { ...dispatch, end: { at, outcome: 'deleted', usd: each, basis: 'cap' } };
  });
}
