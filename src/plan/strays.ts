import { enginesOf } from '../model/config.js';
import { itemOfSession, START_SETTLES_MS } from '../model/dispatch.js';
import type { ItemRun } from '../model/plan.js';
import { isLockedOut } from '../model/trouble.js';
import type { Context } from './context.js';

/** Live agents whose issue or record was deleted, or whose claim another tick has overwritten. */
export function findStrays(context: Context): ItemRun[] {
  const { snapshot, config, now } = context;
  const reachable = enginesOf(config).filter((engine) => !isLockedOut(snapshot.troubles[engine], now));
  return reachable.flatMap((engine) =>
    (context.need('liveRuns', engine) ?? []).flatMap(({ name, session, runId, createdAt }) => {
      const number = itemOfSession(snapshot.repository.databaseId, name, session);
      const item = number === undefined ? undefined : context.need('item', number);
      if (number === undefined || item === undefined || item?.unreadable) return [];
      // A young one may have been claimed after its issue was read.
      if (item && now - createdAt < START_SETTLES_MS) return [];
      const known = item?.stored?.value.dispatches.some((dispatch) => dispatch.session === session);
      return known ? [] : [{ item: number, engine, run: { key: session, session, runId } }];
    }),
  );
}
