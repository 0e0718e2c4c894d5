import type { Config } from '../model/config.js';
import { runRefOf } from '../model/dispatch.js';
import { isLive } from '../model/engine.js';
import type { Need } from '../model/facts.js';
import type { ItemRun } from '../model/plan.js';
import { liveDispatch } from '../model/record.js';
import type { Snapshot } from '../model/snapshot.js';
import { pollOf } from './advance.js';
import { createContext } from './context.js';
import { hasReachedCap } from './cost.js';

export interface CapsPlan {
  needs: Need[];
  /** The runs that have reached their caps. */
  spent: ItemRun[];
  /** Whether any other run is, or may be, still spending. */
  busy: boolean;
}

/** All that can be decided without the user's config, since each dispatch has its cap on record. */
export function planCaps(snapshot: Snapshot, config: Config, now: number): CapsPlan {
  const context = createContext(snapshot, config, now);
  const ledger = snapshot.orders.order ? context.need('ledger', null) : new Map<number, never>();
  const spent: ItemRun[] = [];
  let busy = !ledger;
  for (const record of ledger?.values() ?? []) {
    const dispatch = liveDispatch(record);
    if (!dispatch) continue;
    const poll = pollOf(context, dispatch);
    if (!poll || poll.state === 'unknown') busy = true;
    if (!poll || !isLive(poll)) continue;
    if (!hasReachedCap(config, dispatch, poll.usage)) busy = true;
    else spent.push({ item: record.item, engine: dispatch.engine, run: { ...runRefOf(dispatch), runId: poll.runId } });
  }
  return { needs: [...context.needs.values()], spent, busy };
}
