import type { Actor } from './actor.js';
import type { Dashboard } from './dashboard.js';
import type { Facts, Ledger } from './facts.js';
import type { Orders } from './order.js';
import type { EngineName } from './stage.js';
import { SECOND } from './time.js';
import type { Troubles } from './trouble.js';

export interface Repository {
  id: string;
  databaseId: number;
  /** `owner/name` */
  name: string;
  url: string;
  defaultBranch: string;
}

/** One of several pools that share a repository's work. `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const ONLY_SHARD: Shard = { index: 1, count: 1 };

/** Why an issue could not start when it was last read whole. */
export interface Hold {
  reason: string;
  at: number;
  updatedAt: number;
}

/** All that a plan is made from, beside the config and the time. */
export interface Snapshot {
  repository: Repository;
  /** Whose token this run has. */
  viewer: Actor;
  /** Whose comments count as the pool's. */
  identities: Actor[];
  dashboard?: Dashboard;
  orders: Orders;
  troubles: Troubles;
  facts: Facts;
  /** The open issues whose labels say that someone is working on them. */
  inProgress: ReadonlySet<number>;
  /** From an earlier tick of this run. It serves reports and never a decision to spend. */
  earlierLedger?: Ledger;
  /** From an earlier tick of this run, so that issues which cannot start are not read again every half minute. */
  holds: ReadonlyMap<number, Hold>;
  /** The first tick of a run also looks for what the labels no longer show. */
  firstTick: boolean;
  shard: Shard;
  /** Whether anything, and whether an open pull request, has changed since the run last listened for calls. */
  stirred: boolean;
  pullsStirred: boolean;
  /** When an issue that is labelled as done last changed. */
  lastDoneAt: number;
  /** Items that this tick has failed to write to, and leaves to the next. */
  spoiled: Set<number>;
  /** Engines that this tick has seen fail, and leaves to the next. */
  faulted: Set<EngineName>;
}

/** A new comment or pull request can be missing from the listings for a few seconds. */
export const LISTED_AFTER_MS = 20 * SECOND;
