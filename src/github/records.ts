import { z } from 'zod';
import { actorOf } from '../model/actor.js';
import type { Ledger } from '../model/facts.js';
import { digestOf } from '../model/issue.js';
import { type ItemRecord, newerRecord, RECORD } from '../model/record.js';
import { callSchema } from '../model/request.js';
import { toIso } from '../model/time.js';
import { LISTING_LAG_MS } from './backlog.js';
import { callIn } from './calls.js';
import type { Client } from './client.js';
import { ownMarker, type Trust } from './comments.js';
import { time } from './shapes.js';

/** The records that were written between two times, and the comments that called the pool. */
export const recordsSchema = z.object({
  from: z.number(),
  since: z.number(),
  /** Of whose comments counted, and of the trigger. */
  trust: z.string(),
  records: z.array(z.object({ editedAt: z.number(), value: RECORD.schema })),
  calls: z.array(callSchema),
});
export type RecordIndex = z.infer<typeof recordsSchema>;

const restComment = z.object({
  body: z.string().default(''),
  node_id: z.string(),
  created_at: time,
  updated_at: time,
  issue_url: z.string(),
  user: z.object({ login: z.string(), type: z.string() }).nullable(),
});

export interface RecordsQuestion {
  from: number;
  now: number;
  trust: Trust;
  /** Without it, no calls are looked for. */
  trigger?: string;
  /** What this run has read already. */
  known?: RecordIndex;
  /** What an earlier run left. It is worth fetching only when one page does not hold everything. */
  cached(): Promise<RecordIndex | undefined>;
}

/** One listing has the repository's comments by edit time, so it finds records whatever their issue's state or labels. */
export async function readRecords(client: Client, question: RecordsQuestion): Promise<RecordIndex> {
  const { from, now, trust, trigger } = question;
  const trusted = digestOf([trust, trigger]);
  const usable = (index?: RecordIndex): RecordIndex | undefined =>
    index?.trust === trusted && index.from <= from && index.since >= from ? index : undefined;
  const known = usable(question.known);
  let cached: RecordIndex | undefined;
  const comments = await client.list(
    {
      route: 'GET /repos/{owner}/{repo}/issues/comments',
      params: { since: toIso(known?.since ?? from), sort: 'created', direction: 'asc' },
      reply: z.array(restComment),
      what: 'the listing of the records',
    },
    async () => {
      cached = known ? undefined : usable(await question.cached());
      return cached === undefined;
    },
  );
  if (cached) return readRecords(client, { ...question, known: cached });

  const records = new Map(known?.records.map((record) => [record.value.item, record]));
  const calls = new Map(known?.calls.map((call) => [call.id, call]));
  for (const { node_id: id, body, created_at: createdAt, updated_at: editedAt, issue_url, user } of comments) {
    const author = user ? actorOf(user.login, user.type === 'Bot') : undefined;
    const on = Number(issue_url.split('/').at(-1));
    calls.delete(id);
    for (const call of trigger ? callIn({ id, body, createdAt, author }, on, trigger) : []) calls.set(id, call);
    const value = ownMarker(RECORD, { body, author }, trust.identities);
    if (value?.repository !== trust.repositoryId || value.item !== on) continue;
    if (newerRecord(records.get(value.item)?.value, value) === value) records.set(value.item, { editedAt, value });
  }
  const latest = comments.reduce((max, { updated_at }) => Math.max(max, updated_at), known?.since ?? from);
  const since = Math.max(from, Math.min(now - LISTING_LAG_MS, latest));
  return {
    from,
    since,
    trust: trusted,
    records: [...records.values()].filter(({ editedAt }) => editedAt >= from),
    calls: [...calls.values()].filter(({ at }) => at >= from),
  };
}

export function ledgerOf({ records }: RecordIndex): Ledger {
  return new Map<number, ItemRecord>(records.map(({ value }) => [value.item, value]));
}
