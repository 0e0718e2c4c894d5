import { z } from 'zod';
import { accountSchema } from './account.js';
import { actorSchema } from './actor.js';
import type { MarkerFormat } from './marker.js';
import { troubleSchema } from './trouble.js';

const lineSchema = z.object({ number: z.number(), title: z.string(), reason: z.string() });
/** An issue, and one sentence about it. */
export type Line = z.infer<typeof lineSchema>;

const queueSchema = z.object({
  /** Issues that need nothing but their turn. The lists may be cut short; the counts are whole. */
  queued: z.number(),
  next: z.array(lineSchema),
  /** Ready issues that something else holds. */
  held: z.number(),
  waits: z.array(lineSchema),
  /** Open issues labelled as blocked. */
  blocked: z.array(lineSchema),
});
export type QueueView = z.infer<typeof queueSchema>;

/** What the dashboard's body remembers. While the records stand, losing it costs a repeated notice or an earlier retry. */
const memoSchema = z.object({
  /** Every identity that has run the pool, so that a change of token orphans nothing. */
  identities: z.array(actorSchema),
  troubles: z.record(z.string(), troubleSchema),
  /** As of the last tick that had reason to read the backlog. */
  queue: queueSchema.optional(),
  /** What the order has spent, for a tick that reads no records. */
  spentUsd: z.number().optional(),
  /** Of the latest records, in case one is deleted. */
  accounts: z.array(accountSchema).optional(),
  /** Of the page without its time, so that an unchanged page is not written again. */
  digest: z.string(),
  at: z.number(),
});
export type Memo = z.infer<typeof memoSchema>;

export const DASHBOARD: MarkerFormat<Memo> = { kind: 'dashboard', schema: memoSchema };

export interface Dashboard {
  id: string;
  number: number;
  url: string;
  open: boolean;
  commentCount: number;
  memo?: Memo;
  /** The keys of the notices since the last `start`. */
  notices: string[];
}
