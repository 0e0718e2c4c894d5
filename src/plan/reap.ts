import { type CancelReason, type Dispatch, PATIENCE_WITHOUT_USAGE, runRefOf } from '../model/dispatch.js';
import type { Run } from '../model/engine.js';
import { formatUsd } from '../model/ledger.js';
import { type ItemRecord, withLastDispatch } from '../model/record.js';
import { pushesCode } from '../model/stage.js';
import { MINUTE, SECOND } from '../model/time.js';
import type { Context } from './context.js';
import { amountUsed, hasReachedCap, measuredCost } from './cost.js';
import { park } from './handover.js';
import { agentAtWork, headOf, type Step, workOf } from './step.js';

/** In timeouts. */
const PATIENCE_IN_ALL = 4;
const CANCEL_DEADLINE_MS = 60 * MINUTE;

/** Progress is stored now and then, not at every tick: each time is a write, and GitHub allows 500 an hour. */
const CHECKPOINTS_PER_TIMEOUT = 3;
const CHECKPOINT_MS_PER_SLOT = 30 * SECOND;

/** Lets a live run go on, or cancels it. */
export function watchRun(context: Context, record: ItemRecord, dispatch: Dispatch, run: Run): Step {
  const timeout = context.config.stages[dispatch.stage].timeoutMinutes * MINUTE;
  const began = run.startedAt ?? dispatch.at;
  const liveUsd = measuredCost(context.config, dispatch, run.usage)?.usd;
  const cancel = (reason: CancelReason, why: string): Step => ({
    ...cancelRun(context, record, dispatch, run, { reason, why }),
    liveUsd,
  });

  if (dispatch.cancelling)
    return { ...cancelRun(context, record, dispatch, run, { reason: dispatch.cancelling, why: '' }), liveUsd };
  if (hasReachedCap(context.config, dispatch, run.usage)) {
    return cancel('capped', `it reached its cap of ${formatUsd(dispatch.capUsd)}`);
  }
  if (context.now - began >= PATIENCE_IN_ALL * timeout) {
    const minutes = (PATIENCE_IN_ALL * timeout) / MINUTE;
    if (run.state === 'queued') return cancel('engine-fault', `no machine took it in ${minutes} minutes`);
    return cancel('stalled', `it has run for ${minutes} minutes`);
  }
  if (run.state === 'queued') return { record, awaits: 'agent', why: `The ${dispatch.stage} run waits for a machine.` };

  const progress = progressOf(context, record, { ...dispatch, at: began }, run, timeout);
  if (progress === 'none') return cancel('stalled', 'it shows no progress');
  const noted = progress ? withLastDispatch(record, { ...dispatch, progress }) : record;
  return { ...agentAtWork(noted, dispatch.stage), liveUsd };
}

/** The cancel is sent at every tick until the run has ended. If it never does, a person is asked. */
export function cancelRun(
  context: Context,
  before: ItemRecord,
  dispatch: Dispatch,
  run: Run,
  { reason, why }: { reason: CancelReason; why: string },
): Step {
  const action = { kind: 'cancel', engine: dispatch.engine, run: { ...runRefOf(dispatch), runId: run.runId } } as const;
  // From here on, the run's last progress is the time of the first cancel.
  const progress = (dispatch.cancelling && dispatch.progress) || { at: context.now, used: 0 };
  const record = withLastDispatch(before, { ...dispatch, cancelling: dispatch.cancelling ?? reason, progress });
  if (context.now - progress.at >= CANCEL_DEADLINE_MS) {
    const what = `Its ${dispatch.stage} run goes on, although it was cancelled over ${CANCEL_DEADLINE_MS / MINUTE} minutes ago.`;
    return { ...park(context, record, { key: 'cancel', what, next: 'End it on its engine.' }), action };
  }
  const did = dispatch.cancelling ? [] : [`Cancelled the ${dispatch.stage} run: ${why}.`];
  return { record, awaits: 'agent', why: `The ${dispatch.stage} run is being cancelled.`, did, action };
}

/** A new checkpoint, `none` for a stall, or `undefined` when it is too early to say. */
function progressOf(
  context: Context,
  record: ItemRecord,
  dispatch: Dispatch,
  run: Run,
  timeout: number,
): Dispatch['progress'] | 'none' {
  if (!run.usage) return undefined;
  const last = dispatch.progress ?? { at: dispatch.at, used: 0, commit: dispatch.commit };
  const used = amountUsed(run.usage);
  const grown = used > last.used;
  const checkpointMs = Math.max(timeout / CHECKPOINTS_PER_TIMEOUT, context.slots * CHECKPOINT_MS_PER_SLOT);
  const patience = used > 0 ? timeout : PATIENCE_WITHOUT_USAGE * timeout;
  if (context.now - last.at < (grown ? checkpointMs : patience)) return undefined;

  const work = pushesCode(dispatch.stage) ? workOf(context, record) : {};
  if (!work) return undefined;
  const commit = headOf(work) ?? last.commit;
  return grown || commit !== last.commit ? { at: context.now, used, commit } : 'none';
}
