import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Actor } from './actor.js';
import { metadataSchema, type Reference, readMetadata } from './metadata/index.js';
import type { Origin } from './origin.js';
import type { ItemRecord } from './record.js';
import { callsIn } from './text/mention.js';

/** `dropped` is closed as not planned or as a duplicate, or, of a pull request, closed without a merge. */
const issueState = z.enum(['open', 'completed', 'dropped']);
export type IssueState = z.infer<typeof issueState>;

export interface Act {
  /** Absent for a deleted account. */
  by?: Actor;
  at: number;
}

export interface StoredRecord {
  commentId: string;
  /** By GitHub's clock, like the label events that it is compared with. */
  editedAt: number;
  value: ItemRecord;
}

/** An issue as read in this tick, or a person's pull request that the pool has been asked about. */
export interface Item {
  id: string;
  number: number;
  title: string;
  body: string;
  state: IssueState;
  createdAt: number;
  updatedAt: number;
  labels: string[];
  /** Oldest first. */
  labellings: (Act & { label: string })[];
  renames: Act[];
  author?: Actor;
  /** Set if the pool opened it. */
  origin?: Origin;
  pull?: { branch: string; base: string; fromFork: boolean };
  /** Its latest comments that are not the pool's, back to its record at least. */
  remarks: (Act & { body: string })[];
  stored?: StoredRecord;
  /** Why its record cannot be read. */
  unreadable?: string;
  /** Further record comments, left by ticks that claimed it at the same moment. */
  duplicates: string[];
  /** The keys of the notices among its latest comments. */
  notices: string[];
}

/** What is read only of an issue that is about to be claimed. */
export interface Detail {
  edits: Act[];
  assignees: Actor[];
  assignments: (Act & { login: string })[];
  /** GitHub's own blocked-by links; `undefined` stands for one that this token cannot see. */
  blockers: ({ reference: Reference; state: IssueState } | undefined)[];
  openSubIssues: number;
  /** Open pull requests that say they close it. */
  pulls: { number: number; author?: Actor; branch: string; fromFork: boolean }[];
}

/** How far a dependency has come. */
export interface Standing {
  state: IssueState;
  labels: string[];
}

/** An issue in the backlog index. It holds only what moves the issue's update time when it changes. */
export const entrySchema = z.object({
  number: z.number(),
  title: z.string(),
  createdAt: z.number(),
  updatedAt: z.number(),
  state: issueState,
  labels: z.array(z.string()),
  metadata: metadataSchema,
  /** The words in its body that could be the pool's trigger, whatever the config says that is. */
  calls: z.array(z.string()).optional(),
});
export type Entry = z.infer<typeof entrySchema>;

export function entryOf(issue: Omit<Entry, 'metadata' | 'calls'> & { body: string }, repository: string): Entry {
  const { number, title, createdAt, updatedAt, state, labels, body } = issue;
  const calls = state === 'open' ? callsIn(body) : [];
  const metadata = readMetadata(body, repository);
  return { number, title, createdAt, updatedAt, state, labels, metadata, calls: calls.length > 0 ? calls : undefined };
}

/** Line ends and outer white space do not count: GitHub's editor changes them on any save. */
export function textHash({ title, body }: Pick<Item, 'title' | 'body'>): string {
  return digestOf([title.trim(), body.replaceAll('\r\n', '\n').trim()]);
}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

export function formatReference({ repository, number }: Reference): string {
  return `${repository ?? ''}#${number}`;
}
