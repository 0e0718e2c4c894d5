import type { Run, RunRef, Usage } from '../../model/engine.js';
import type { CursorRun, CursorUsage } from './schemas.js';

const STATES = new Map<string, Run['state']>([
  ['CREATING', 'queued'],
  ['RUNNING', 'running'],
  ['FINISHED', 'finished'],
  ['ERROR', 'failed'],
  ['EXPIRED', 'failed'],
  ['CANCELLED', 'cancelled'],
]);

export function stateOf(run: CursorRun): Run['state'] | undefined {
  return STATES.get(run.status);
}

/** A status that this version does not know has not ended. */
export function hasEnded(run: CursorRun): boolean {
  const state = stateOf(run);
  return state === 'finished' || state === 'failed' || state === 'cancelled';
}

/** A dispatch's run among its session's, oldest first: the first, or the one after the run that it follows. */
export function runOfDispatch({ afterRunId }: RunRef, runs: CursorRun[]): CursorRun | undefined {
  return runs.find((_, index) => runs[index - 1]?.id === afterRunId);
}

/** An agent may push to several repositories and branches. The one with a pull request is its result. */
export function branchOf(run: CursorRun, repositoryUrl: string): string | undefined {
  const ours = (run.git?.branches ?? []).filter(
    ({ repoUrl, branch }) => branch && bareUrl(repoUrl) === bareUrl(repositoryUrl),
  );
  return (ours.findLast(({ prUrl }) => prUrl) ?? ours.at(-1))?.branch ?? undefined;
}

function bareUrl(url: string): string {
  return url.toLowerCase().replace(/^https?:\/\/|(\.git)?\/?$/g, '');
}

/** Either cost is 0 on some plans, and both are while they lag, so a zero is not a figure. */
export function usageOf({ runs }: CursorUsage, runId: string): Usage {
  const { usage, cost } = runs.find(({ id }) => id === runId) ?? {};
  const tokens = {
    input: usage?.inputTokens ?? 0,
    output: usage?.outputTokens ?? 0,
    cacheRead: usage?.cacheReadTokens ?? 0,
    cacheWrite: usage?.cacheWriteTokens ?? 0,
  };
  const cents = Math.max(cost?.rawCostCents ?? 0, cost?.chargedCents ?? 0);
  return {
    ...(Object.values(tokens).some((count) => count > 0) && { tokens }),
    ...(cents > 0 && { usd: cents / 100 }),
  };
}
