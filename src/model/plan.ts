import type { Line, QueueView } from './dashboard.js';
import type { Dispatch } from './dispatch.js';
import type { RunRef, StartRequest } from './engine.js';
import type { Ledger, Need } from './facts.js';
import type { Item } from './issue.js';
import type { Notice } from './notice.js';
import type { PoolState } from './order.js';
import type { Origin } from './origin.js';
import type { ItemRecord } from './record.js';
import type { Hold } from './snapshot.js';
import type { EngineName } from './stage.js';
import type { Troubles } from './trouble.js';

/** A write to GitHub that is safe to repeat, or that a marker keeps from repeating. */
export type Write =
  | { kind: 'add-labels' | 'remove-labels'; subjectId: string; labels: string[] }
  | { kind: 'notice'; subjectId: string; notice: Notice }
  | { kind: 'react'; subjectId: string }
  | { kind: 'edit-issue'; issueId: string; title: string; body: string }
  | { kind: 'close-issue'; issueId: string }
  | { kind: 'delete-comment'; commentId: string }
  | { kind: 'delete-branch'; refId: string };

export type PullAction =
  | { kind: 'merge'; pullId: string; commit: string; method: string }
  | { kind: 'enqueue'; pullId: string; commit: string }
  | { kind: 'open-pull'; branch: string; base: string; title: string; closes: number }
  | { kind: 'undraft'; pullId: string }
  | { kind: 'retarget'; pullId: string; base: string };

export interface OpenIssue {
  kind: 'open-issue';
  origin: Origin;
  title: string;
  body: string;
  labels: string[];
}

/** The step of a change whose outcome decides what is recorded next. */
export type Action =
  | { kind: 'start'; engine: EngineName; request: StartRequest }
  | { kind: 'cancel'; engine: EngineName; run: RunRef & { runId: string } }
  | { kind: 'release-ci'; runIds: number[] }
  | OpenIssue
  | PullAction;

/** Done before the record moves on, since nothing would remember to do it afterwards. */
export type Chore =
  { kind: 'archive'; engine: EngineName; session: string } | { kind: 'run-workflow'; workflow: string; ref: string };

/** All that happens to one item, in the order of these fields. A step that fails ends the change, and no other. */
export interface Change {
  item: Item;
  /** What is done and why, a sentence each. */
  reasons: string[];
  chores: Chore[];
  record: ItemRecord;
  /** False when the stored record is already this one. */
  saves: boolean;
  additions: Write[];
  action?: Action;
  /** Last, because the label that is removed here is how a later tick finds a change that was cut short. */
  removals: Write[];
}

export interface ItemRun {
  item: number;
  engine: EngineName;
  run: RunRef & { runId: string };
}

/** `pool` means that a later tick will act: it lacks a slot, a read or its turn. */
export type Awaited = 'agent' | 'ci' | 'pool' | 'person';

/** An item in flight. */
export interface Status extends Line {
  awaits: Awaited;
  holdsSlot: boolean;
  pull?: number;
  /** The live one, and what it has cost so far where the engine says. */
  dispatch?: Dispatch;
  liveUsd?: number;
}

export interface Spend {
  /** Booked under the current order, and within the last 24 hours. */
  orderUsd: number;
  dayUsd: number;
  /** Held back for live runs and for the reviews that admitted issues still need. */
  reservedUsd: number;
  /** Whether any of the order's figure is an estimate. */
  estimated: boolean;
}

/** How the pool stands. */
export interface Overview {
  state: PoolState;
  slots: number;
  /** Why no further issue is admitted, when that is not for want of one. */
  closed?: string;
  statuses: Status[];
  /** Absent when there was no reason to read the backlog. */
  queue?: QueueView;
  /** Absent when there was no reason to read the records. */
  ledger?: Ledger;
  spend?: Spend;
  troubles: Troubles;
}

/** Its overview is of the pool once the changes are made or, in a preview, without them. */
export interface Plan extends Overview {
  /** What must be read before this plan is final. Until then, whatever depends on it is held. */
  needs: Need[];
  changes: Change[];
  /** Agents that are provably the pool's and that no record accounts for. */
  strays: ItemRun[];
  /** Why the order ends now. */
  end?: string;
  holds: Map<number, Hold>;
  /** When another tick is worth its cost; absent when only people are awaited. */
  wakeAt?: number;
  warnings: string[];
  errors: string[];
}
