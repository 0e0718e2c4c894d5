import type { Cause } from '../model/dispatch.js';
import type { Item } from '../model/issue.js';
import { readMetadata } from '../model/metadata/index.js';
import type { Action, Awaited, Chore, OpenIssue, PullAction, Write } from '../model/plan.js';
import { priorityOf } from '../model/priority.js';
import type { Work } from '../model/pull.js';
import type { ItemRecord } from '../model/record.js';
import type { Stage } from '../model/stage.js';
import type { Context } from './context.js';

export interface DispatchWish {
  kind: 'dispatch';
  stage: Stage;
  cause: Cause;
  /** Carry on in the last dispatch's session. */
  continues?: boolean;
  serves?: string[];
  aside?: true;
}

/** Something that an item wants and that the pool as a whole has to allow. */
export type Wish = DispatchWish | { kind: 'restart' } | { kind: 'act'; action: PullAction | OpenIssue };

/** Where one item goes from here. */
export interface Step {
  record: ItemRecord;
  awaits: Awaited;
  /** What it waits for; with a wish, what granting it would do. */
  why: string;
  /** What has been decided, a sentence each. */
  did?: string[];
  chores?: Chore[];
  /** Beside those that follow from the record. */
  writes?: Write[];
  action?: Action;
  wish?: Wish;
  /** Nothing could be decided for want of a read, so the next tick should come soon. */
  unknown?: boolean;
  /** A fault of the repository's that holds this item. */
  trouble?: { kind: 'ci' | 'base'; message: string };
  liveUsd?: number;
}

export type ItemStep = Step & { item: Item };

export function unknown(record: ItemRecord, what: string): Step {
  return { record, awaits: 'pool', why: `Waits until ${what} can be read.`, unknown: true };
}

export function wishFor(record: ItemRecord, why: string, wish: Omit<DispatchWish, 'kind'>): Step {
  return { record, awaits: 'pool', why, wish: { kind: 'dispatch', ...wish } };
}

/** The pool has nothing to do about it. */
export function idle(record: ItemRecord): Step {
  return { record, awaits: 'person', why: '' };
}

export function agentAtWork(record: ItemRecord, stage: Stage): Step {
  return { record, awaits: 'agent', why: `The ${stage} agent is at work.` };
}

/** A later tick will act. */
export function waits(record: ItemRecord, why: string): Step {
  return { record, awaits: 'pool', why };
}

/** The item has left the flight, or was never in it. */
export function settled(record: ItemRecord, why: string): Step {
  return { record, awaits: 'person', why, did: [why] };
}

/** An item without a branch has no work, which is known without a read. */
export function workOf(context: Context, { branch, base }: ItemRecord): Work | undefined {
  return branch === undefined ? {} : context.need('work', { branch, base });
}

export function headOf({ branch, pull }: Work): string | undefined {
  return branch?.head ?? pull?.head;
}

export function priorityOfItem({ config, snapshot }: Context, { labels, body }: Item): number {
  return priorityOf(labels, config.labels, readMetadata(body, snapshot.repository.name).priority);
}
