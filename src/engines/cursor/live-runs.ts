import type { LiveRun } from '../../model/engine.js';
import { fromIso } from '../../model/time.js';
import { agentId, type CursorApi } from './api.js';
import { hasEnded } from './runs.js';

/** Among the account's newest hundred agents, which one request lists. */
export async function liveRuns(api: CursorApi, wanted: (name: string, session: string) => boolean): Promise<LiveRun[]> {
  const active = (await api.agents([])).filter(({ status }) => status === 'ACTIVE');
  const found = active.map(async ({ id, name, createdAt }): Promise<LiveRun[]> => {
    const session = id.slice(agentId('').length);
    if (!name || !createdAt || !wanted(name, session)) return [];
    const [first, second] = await api.runs(session);
    return first && !second && !hasEnded(first)
      ? [{ name, session, runId: first.id, createdAt: fromIso(createdAt) }]
      : [];
  });
  return (await Promise.all(found)).flat();
}
