import { clip } from '../model/clip.js';
import type { Dispatch, End } from '../model/dispatch.js';
import type { Run } from '../model/engine.js';
import type { Item } from '../model/issue.js';
import { formatUsd } from '../model/ledger.js';
import type { Pull } from '../model/pull.js';
import { type ItemRecord, withLastDispatch } from '../model/record.js';
import { pushesCode } from '../model/stage.js';
import { type Answered, answered } from './answered.js';
import { isWriter } from './approval.js';
import type { Context } from './context.js';
import { bookedCost, hasReachedCap } from './cost.js';
import { headOf, workOf } from './step.js';

export interface Collected {
  record: ItemRecord;
  did: string;
}

const MAX_NOTE_CHARS = 400;

/** Books a run that has ended, or whose agent was deleted. `undefined` while what it pushed is unknown. */
export function collect(
  context: Context,
  item: Item,
  before: ItemRecord,
  dispatch: Dispatch,
  run?: Run,
): Collected | undefined {
  const push = pushesCode(dispatch.stage) ? pushOf(context, before, dispatch) : {};
  // A reply goes on the pull request, so that has to be known.
  if (!push || (dispatch.serves && !workOf(context, before))) return undefined;
  const result = resultOf(item, { ...before, head: push.own ?? before.head }, dispatch, run);
  const cost = bookedCost(context.config, dispatch, run?.usage);
  if (run?.state === 'finished' && cost.basis === 'cap') context.warnings.add(unpriced(dispatch));
  // The pool cancels at the cap even when it cannot record why.
  const capped =
    run?.state === 'cancelled' && !run.continuedByPerson && hasReachedCap(context.config, dispatch, run.usage);
  const { record, note } = result;
  const outcome = capped && result.outcome === 'taken-over' ? 'capped' : result.outcome;
  const end: End = {
    at: context.now,
    outcome,
    ...cost,
    tokens: run?.usage?.tokens,
    pushed: push.head,
    note: note && clip(note, MAX_NOTE_CHARS),
  };
  return {
    record: withLastDispatch(record, { ...dispatch, progress: undefined, cancelling: undefined, end }),
    did: `Collected the ${dispatch.stage} run (${outcome}, ${formatUsd(end.usd)}).`,
  };
}

function unpriced({ engine, model }: Dispatch): string {
  return `${engine} gives no cost for ${model}, so its runs are booked at their cap and only their timeout stops them. If it reports tokens, add the model to "prices".`;
}

function resultOf(item: Item, record: ItemRecord, dispatch: Dispatch, run: Run | undefined): Answered {
  if (!run) return { record, outcome: dispatch.cancelling ?? 'deleted' };
  if (run.continuedByPerson) return { record, outcome: 'taken-over' };
  if (pushesCode(dispatch.stage) && run.branch === record.base) {
    return { record, outcome: 'gave-up', note: `It pushed straight to ${record.base}. Check that branch's history.` };
  }
  if (run.state === 'finished') return answered({ item, record, dispatch, text: run.text });
  // What looked like the agent's stall may have been the engine's, such as a set-up step that hung.
  const mayBeEngines = dispatch.cancelling ? dispatch.cancelling === 'stalled' : run.state === 'failed';
  if (run.fault && mayBeEngines) return { record, outcome: 'engine-fault', note: run.fault.message };
  if (dispatch.cancelling) return { record, outcome: dispatch.cancelling };
  return { record, outcome: run.state === 'cancelled' ? 'taken-over' : 'failed' };
}

/** The branch's head if it moved during the run, and the same as `own` unless a teammate had a part in it. */
function pushOf(context: Context, record: ItemRecord, dispatch: Dispatch): { head?: string; own?: string } | undefined {
  const work = workOf(context, record);
  if (!work) return undefined;
  const head = headOf(work);
  if (head === undefined || head === dispatch.commit) return {};
  // GitHub updates a pull request a moment after its branch.
  if (work.pull?.state === 'open' && work.pull.head !== head) return undefined;
  if (work.pull && work.pull.state !== 'open') return { head, own: head };
  const commits = work.pull?.commits ?? context.need('commitsAhead', { base: record.base, commit: head });
  if (commits === undefined) return undefined;
  if (!work.pull && commits?.length === 0) return {};
  const writers = authorsAfter(commits ?? [], dispatch.commit).map((login) => isWriter(context, { login, bot: false }));
  if (writers.includes(undefined)) return undefined;
  return writers.includes(true) ? { head } : { head, own: head };
}

function authorsAfter(commits: Pull['commits'], commit: string | undefined): string[] {
  return commits.slice(commits.findIndex(({ sha }) => sha === commit) + 1).flatMap(({ login }) => login ?? []);
}
