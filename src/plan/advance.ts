import { type Dispatch, runRefOf, START_SETTLES_MS } from '../model/dispatch.js';
import { isLive, type Poll, type Run } from '../model/engine.js';
import type { Item } from '../model/issue.js';
import type { Chore } from '../model/plan.js';
import type { Work } from '../model/pull.js';
import { type ItemRecord, inPhase, isInFlight, liveDispatch, roundOf, withLastDispatch } from '../model/record.js';
import { pushesCode } from '../model/stage.js';
import { isLockedOut } from '../model/trouble.js';
import { withAside } from './asides/asides.js';
import { collect } from './collect.js';
import type { Context } from './context.js';
import { finish } from './finish.js';
import { gate } from './gate/gate.js';
import { block, thenRequeue } from './handover.js';
import { undoDispatch } from './outcome.js';
import { cancelRun, watchRun } from './reap.js';
import { afterImplementing } from './resume.js';
import { type Withdrawal, withdrawalOf } from './steering.js';
import { headOf, idle, type Step, settled, unknown, workOf } from './step.js';
import { takeParentBack, tendParent } from './triage/parent.js';
import { rewriteFirst } from './triage/rewrite.js';
import { afterTriage } from './triage/triage.js';

/** Takes one item that has a record as far as it can go by itself: reap, collect, resume, gate. */
export function advance(context: Context, item: Item, record: ItemRecord): Step {
  const withdrawal = isInFlight(record) ? withdrawalOf(context, item, record) : undefined;
  const dispatch = liveDispatch(record);
  if (!dispatch) return withAside(context, item, onward(context, item, record, withdrawal));

  const poll = pollOf(context, dispatch);
  if (!poll || poll.state === 'unknown') return unknown(record, `the ${dispatch.stage} run`);
  if (poll.state === 'missing' && dispatch.runId === undefined)
    return unstarted(context, item, record, dispatch, withdrawal);

  const run = poll.state === 'missing' ? undefined : poll;
  const [known, linked] = run ? adopt(record, dispatch, run) : [record, dispatch];
  if (run && isLive(run)) {
    if (withdrawal) return cancelRun(context, known, linked, run, { reason: 'withdrawn', why: withdrawal.why });
    const did = dispatch.runId === undefined ? [`Adopted the ${dispatch.stage} run that was already started.`] : [];
    return { did, ...watchRun(context, known, linked, run) };
  }

  // Another tick stores its reason before it cancels or continues a run, so only a later read shows that a person did.
  const interfered = run?.continuedByPerson || (run?.state === 'cancelled' && !dispatch.cancelling);
  if (interfered && !item.pull && !context.need('detail', item.number)) return unknown(record, 'who ended its run');
  const rewriting = run && !withdrawal ? rewriteFirst(context, item, known, linked, run) : undefined;
  if (rewriting) return rewriting;
  const collected = collect(context, item, known, linked, run);
  if (!collected) return unknown(record, 'what the agent pushed');
  const step = withAside(context, item, onward(context, item, collected.record, withdrawal));
  const archive: Chore[] =
    run && !run.continuedByPerson ? [{ kind: 'archive', engine: dispatch.engine, session: dispatch.session }] : [];
  return { ...step, did: [collected.did, ...(step.did ?? [])], chores: [...archive, ...(step.chores ?? [])] };
}

export function pollOf(context: Context, dispatch: Dispatch): Poll | undefined {
  const trouble = context.snapshot.troubles[dispatch.engine];
  if (isLockedOut(trouble, context.now) && !trouble?.inRun) return undefined;
  return context.need('poll', { engine: dispatch.engine, run: runRefOf(dispatch) });
}

/** Notes what only the engine knows: the run, and the branch that it chose. */
function adopt(record: ItemRecord, dispatch: Dispatch, run: Run): [ItemRecord, Dispatch] {
  const linked = { ...dispatch, runId: run.runId, url: dispatch.url ?? run.url };
  const reported = pushesCode(dispatch.stage) && run.branch !== record.base ? run.branch : undefined;
  // An agent that begins the work may push to one branch, and open its pull request from another.
  const chooses = dispatch.stage === 'implement' && dispatch.cause === 'first';
  const branch = chooses ? (reported ?? record.branch) : (record.branch ?? reported);
  return [withLastDispatch({ ...record, branch }, linked), linked];
}

function unstarted(
  context: Context,
  item: Item,
  record: ItemRecord,
  dispatch: Dispatch,
  withdrawal?: Withdrawal,
): Step {
  const moot = isMoot(context, item, record, dispatch);
  if (moot === undefined) return unknown(record, 'its pull request');
  if (!withdrawal && !moot) {
    return { record, awaits: 'pool', why: `Started the ${dispatch.stage} run again.`, wish: { kind: 'restart' } };
  }
  if (context.now - dispatch.at < START_SETTLES_MS) return unknown(record, 'whether its agent started');
  const undone = undoDispatch(record, context.now);
  if (withdrawal && !isInFlight(undone)) return withdraw(context, undone, withdrawal);
  return withAside(context, item, onward(context, item, undone, withdrawal));
}

/** A pull request that has closed since the claim takes no fix or review. A request on it is then served afresh. */
function isMoot(context: Context, item: Item, record: ItemRecord, dispatch: Dispatch): boolean | undefined {
  if (item.pull) return item.state !== 'open' && dispatch.stage !== 'mention';
  if (dispatch.admits || dispatch.stage === 'mention' || dispatch.stage === 'follow-ups') return false;
  const work = workOf(context, record);
  return work && (work.pull?.state ?? 'open') !== 'open';
}

/** No run is live. */
function onward(context: Context, item: Item, record: ItemRecord, withdrawal?: Withdrawal): Step {
  if (record.phase === 'decomposed') return tendParent(context, item, record);
  if (record.phase === 'released' && record.triage?.next === 'split') return takeParentBack(context, item, record);
  const awaitsMerge = record.phase === 'blocked' && record.head !== undefined;
  if (!isInFlight(record) && !awaitsMerge) return idle(record);

  const work = record.phase === 'triage' ? {} : workOf(context, record);
  if (!work) return unknown(record, 'its pull request');
  if (work.pull?.state === 'merged') return finish(context, item, record, work.pull);
  // A merge that is not listed yet would look like an issue that a person closed.
  if (item.state !== 'open' && work.pull?.state === 'open' && context.need('merged', work.pull.number) !== false) {
    return unknown(record, 'its pull request');
  }
  if (withdrawal) return withdraw(context, record, withdrawal);
  if (awaitsMerge) return idle(item.state === 'open' ? record : inPhase(record, 'released', context.now));

  const taken = takenOver(context, record, work);
  if (taken) return taken;
  if (record.phase === 'triage') return afterTriage(context, item, record);
  return record.phase === 'gate' ? gate(context, record, work) : afterImplementing(context, item, record, work);
}

/** A person has done something to the work itself, so it is theirs. */
function takenOver(context: Context, record: ItemRecord, work: Work): Step | undefined {
  const pull = work.pull && `Pull request #${work.pull.number}`;
  if (work.pull?.state === 'closed') {
    const next = `Close the issue, or say in it what should be different, ${thenRequeue(context, record)}.`;
    return block(context, record, { key: 'closed', what: `${pull} was closed without a merge.`, next });
  }
  if (roundOf(record).at(-1)?.end.outcome === 'taken-over') {
    const what = 'A person cancelled or continued the agent, so the pool has left it alone.';
    return block(context, record, {
      key: 'taken-over',
      what,
      next: `To give it back, finish there, ${thenRequeue(context, record)}.`,
    });
  }
  const pushed = work.pull ?? record.head ?? roundOf(record).at(-1)?.end.pushed;
  if (work.branch && pushed && headOf(work) !== record.head) {
    const what = `Someone else has pushed to ${record.branch}, so the pool has left it alone.`;
    const next = `Merge it yourself or, to give it back, finish your work, ${thenRequeue(context, record)}.`;
    return block(context, { ...record, head: headOf(work), pull: work.pull?.number }, { key: 'pushed', what, next });
  }
  return undefined;
}

function withdraw(context: Context, record: ItemRecord, { phase, why }: Withdrawal): Step {
  const withdrawn = inPhase(record, phase, context.now);
  const needs = phase === 'blocked' ? 'A person blocked it.' : undefined;
  return settled({ ...withdrawn, needs }, `Let it go: ${why}.`);
}
