import type { AgentRun } from '../../world/cursor/cursor.js';
import type { Pull } from '../../world/github/state.js';
import type { Write } from '../../world/http.js';
import type { PoolRun } from '../pool-run.js';
import type { Simulation } from '../simulation.js';
import type { orderAt } from '../view.js';

/** What the run that made a write could have known. It cannot be blamed for what happened while it was looking. */
export interface Sight {
  run: PoolRun;
  /** Whatever has stood since this time, it has seen. */
  since: number;
  /** Every order that has been in force since then. */
  orders: ReturnType<typeof orderAt>[];
  /** Whether a tick of its own shard was running beside it, outside the concurrency group. */
  isRaced: boolean;
  /** Whether a person has done something about this issue since then. */
  isStirred(item: number): boolean;
}

/** Each hook yields what it finds wrong. */
type Findings = Iterable<string>;

/** Guards one promise. */
export interface Checker {
  promise: string;
  afterWrite?(sim: Simulation, write: Write, sight: Sight): Findings;
  afterStart?(sim: Simulation, started: AgentRun, sight: Sight): Findings;
  afterMerge?(sim: Simulation, pull: Pull, sight: Sight): Findings;
  afterRun?(sim: Simulation, run: PoolRun): Findings;
  /** After a tick that no fault struck, for each agent that was at work before it and still is. */
  afterSparing?(sim: Simulation, spared: { agent: AgentRun; usdBefore: number }, sight: Sight): Findings;
  /** In the calm, whenever the pool has nothing more to do by itself. */
  atRest?(sim: Simulation): Findings;
  atTheEnd?(sim: Simulation): Findings;
}
