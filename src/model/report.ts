import type { Config } from './config.js';
import type { Line, QueueView } from './dashboard.js';
import type { Orders } from './order.js';
import type { Overview } from './plan.js';
import type { Repository } from './snapshot.js';

/** Something that was done to an issue or, in a dry run, would be. */
export interface Decision extends Line {
  at: number;
  /** `started` is an issue taken off the queue; a later review or fix is `other`. */
  kind: 'started' | 'merged' | 'blocked' | 'other';
}

/** How the pool stands after a tick. Every page and output is drawn from this. */
export interface Report extends Overview {
  at: number;
  repository: Repository;
  config: Config;
  dashboardUrl?: string;
  /** Where the workflow is run from, if it is known. */
  workflowUrl?: string;
  /** Nothing was written: the decisions are what a tick would do. */
  dryRun: boolean;
  /** The command that this run stored and left to a later tick. */
  stored?: string;
  ticks: number;
  orders: Orders;
  /** From the last tick that read the backlog, if any has. */
  queue?: QueueView;
  /** The order's spend as the dashboard last showed it. */
  shownUsd?: number;
  /** Of every tick in this run. */
  decisions: Decision[];
  warnings: string[];
  /** Any of these makes the run red. */
  errors: string[];
}
