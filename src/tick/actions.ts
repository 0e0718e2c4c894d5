import { isRefusal } from '../github/errors.js';
import { pullMutation } from '../github/mutations.js';
import { createOffspring } from '../github/offspring.js';
import { approveRun, dispatchWorkflow } from '../github/workflows.js';
import { runRefOf } from '../model/dispatch.js';
import { EngineError } from '../model/engine.js';
import type { Action, Chore, PullAction } from '../model/plan.js';
import { type ItemRecord, liveDispatch } from '../model/record.js';
import { isPassing } from '../model/trouble.js';
import type { Result } from '../plan/outcome.js';
import type { Observer } from './observer.js';

/** One that may yet work throws, so that the item waits. One that never will is only reported. */
export async function doChore({ engines, session, journal }: Observer, chore: Chore): Promise<void> {
  try {
    if (chore.kind === 'archive') await engines[chore.engine].archive(chore.session);
    else await dispatchWorkflow(session.github.client, chore.workflow, chore.ref);
  } catch (error) {
    const lasting = error instanceof EngineError ? !isPassing(error.kind) : isRefusal(error);
    if (!lasting) throw error;
    journal.fail(error);
  }
}

/** Carries an action out, and drops from the snapshot what it has outdated. */
export async function act(observer: Observer, record: ItemRecord, action: Action): Promise<Result> {
  try {
    return await perform(observer, record, action);
  } catch (error) {
    // GitHub or the engine may have refused because the pull request has just been merged or closed.
    if (isRefusal(error) || (error instanceof EngineError && error.kind === 'request'))
      observer.snapshot.facts.forget('work', ({ branch }) => branch === record.branch);
    if (isRefusal(error)) return { refused: error.said };
    if (!(error instanceof EngineError) || !('engine' in action)) throw error;
    observer.health.failed(action.engine, error);
    return { fault: error };
  }
}

async function perform(observer: Observer, record: ItemRecord, action: Action): Promise<Result> {
  const { engines, session, snapshot, journal } = observer;
  const { facts } = snapshot;
  switch (action.kind) {
    case 'start': {
      const { engine, request } = action;
      const started = await engines[engine].start(request);
      observer.health.worked(engine, 'start');
      for (const warning of started.warnings) journal.warnings.add(`#${record.item}: ${warning}`);
      const { runId, url } = started;
      const dispatch = liveDispatch(record);
      if (dispatch)
        facts.set('poll', { engine, run: runRefOf({ ...dispatch, runId }) }, { state: 'running', runId, url });
      return { started };
    }
    case 'cancel':
      await engines[action.engine].cancel(action.run);
      facts.forget('poll', ({ run }) => run.key === action.run.key);
      break;
    case 'open-issue': {
      const place = {
        repositoryId: snapshot.repository.id,
        identities: snapshot.identities,
        labelIds: await observer.labelIds.of(action.labels),
      };
      const opened = await createOffspring(session.github, action, place);
      // No listing shows it yet, and a queue that seems empty without it would end the order.
      await observer.loadOne('item', opened);
      return { opened };
    }
    case 'release-ci':
      await Promise.all(action.runIds.map((id) => approveRun(session.github.client, id)));
      break;
    default:
      await session.github.writer.write(pullMutation(action, snapshot.repository.id));
      if (action.kind === 'merge') return afterMerge(observer, action);
  }
  facts.forget('work', ({ branch }) => branch === record.branch);
  return { done: true };
}

/** The base has moved, so every other pull request has to be judged again. */
function afterMerge({ snapshot: { facts, viewer } }: Observer, { pullId }: PullAction & { kind: 'merge' }): Result {
  const merged = facts.all('work').filter(([, { pull }]) => pull?.id === pullId || pull?.state === 'merged');
  for (const kind of ['work', 'base', 'distance', 'openPulls', 'standing'] as const) facts.forget(kind);
  for (const [query, { branch, pull }] of merged) {
    if (pull)
      facts.set('work', query, {
        branch,
        pull: pull.id === pullId ? { ...pull, state: 'merged', mergedBy: viewer } : pull,
      });
  }
  return { done: true };
}
