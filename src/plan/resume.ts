import { type EndedDispatch, isExcusable } from '../model/dispatch.js';
import type { Item } from '../model/issue.js';
import { formatUsd } from '../model/ledger.js';
import type { Work } from '../model/pull.js';
import { type ItemRecord, inPhase, roundOf, stallsOf } from '../model/record.js';
import { LISTED_AFTER_MS } from '../model/snapshot.js';
import type { Context } from './context.js';
import { blockGivenUp, blockIfStalled, canContinue } from './endings.js';
import { gate } from './gate/gate.js';
import { wishToAct } from './gate/gated.js';
import { block, thenRequeue } from './handover.js';
import { type Step, settled, unknown, wishFor } from './step.js';

/** Undraft, retarget and open, with one to spare for a lost reply. */
const MAX_REPAIRS = 4;

/** What follows an implementation run: the gate, another run, the queue or a person. */
export function afterImplementing(context: Context, item: Item, record: ItemRecord, work: Work): Step {
  const last = roundOf(record).at(-1);
  if (!last || isExcusable(last)) {
    return settled(inPhase(record, 'queued', context.now), 'Back in the queue, at no cost to its attempts.');
  }
  switch (last.end.outcome) {
    case 'stalled':
      return blockIfStalled(context, record) ?? requeueStalled(context, record);
    case 'gave-up':
      return blockGivenUp(context, record, last);
    default:
      if (!work.branch || record.head === undefined) return blockEmpty(context, record, last);
      return last.end.outcome === 'finished' ? deliver(context, item, record, work) : resume(context, record, last);
  }
}

function requeueStalled(context: Context, record: ItemRecord): Step {
  const attempt = `attempt ${stallsOf(record)} of ${context.config.limits.attempts}`;
  return settled(inPhase(record, 'queued', context.now), `Back in the queue after a stall (${attempt}).`);
}

function blockEmpty(context: Context, record: ItemRecord, { end, capUsd }: EndedDispatch): Step {
  if (end.outcome === 'deleted') {
    const what = 'The agent was deleted before it reported any pushed work.';
    const next = `Merge any pull request that it opened or, to begin again, close it, ${thenRequeue(context, record)}.`;
    return block(context, record, { key: 'failed', what, next });
  }
  const endings: Record<string, string> = {
    finished: 'The agent finished',
    capped: `The run reached its cap of ${formatUsd(capUsd)}`,
  };
  return block(
    context,
    { ...record, failures: record.failures + 1 },
    {
      key: 'failed',
      what: `${endings[end.outcome] ?? 'The run failed'} with nothing pushed.`,
      next: `Read the agent's log and edit the issue to help it along, ${thenRequeue(context, record)}.`,
    },
  );
}

function resume(context: Context, record: ItemRecord, last: EndedDispatch): Step {
  const resumes = roundOf(record).filter(({ cause, admits }) => cause === 'resume' && !admits).length;
  const limit = context.config.limits.resumes;
  if (last.end.pushed && resumes < limit) {
    const continues = canContinue(record, last);
    const why = `Resumed its pushed work in ${continues ? 'the same' : 'a fresh'} session (${resumes + 1} of ${limit}).`;
    return wishFor(record, why, { stage: 'implement', cause: 'resume', continues });
  }
  const ending = last.end.pushed ? `is unfinished after ${resumes} resumes` : 'has stopped making progress';
  return block(context, record, {
    key: 'unfinished',
    what: `The work on ${record.branch} ${ending}.`,
    next: `Finish that branch yourself, or narrow the issue, ${thenRequeue(context, record)}.`,
  });
}

/** The work is done. What remains is a ready pull request against the base. */
function deliver(context: Context, item: Item, record: ItemRecord, work: Work): Step {
  const { pull } = work;
  const { base, branch = '' } = record;
  if (pull && !pull.draft && pull.base === base) {
    return gate(context, inPhase({ ...record, pull: pull.number }, 'gate', context.now), work);
  }
  const round = roundOf(record);
  const last = round.at(-1);
  if (!pull && last && context.now - last.end.at < LISTED_AFTER_MS) return unknown(record, 'its pull request');
  // What the default token opens starts no CI, so the agent is asked first.
  if (!pull && last && !round.some(({ cause }) => cause === 'no-pull')) {
    const wish = { stage: 'implement', cause: 'no-pull', continues: canContinue(record, last) } as const;
    return wishFor(record, 'Asked the agent to open its pull request.', wish);
  }
  if ((record.repairs ?? 0) >= MAX_REPAIRS) {
    const what = `The work is on ${branch}, but the pool could not make a ready pull request of it.`;
    const next = `Open one against ${base}, ${thenRequeue(context, record)}.`;
    return block(context, record, { key: 'no-pull', what, quote: record.refusal, next });
  }
  if (!pull) {
    return wishToAct(record, 'Opened its missing pull request.', {
      kind: 'open-pull',
      branch,
      base,
      title: item.title,
      closes: item.number,
    });
  }
  if (pull.base !== base)
    return wishToAct(record, `Pointed #${pull.number} at ${base}.`, { kind: 'retarget', pullId: pull.id, base });
  return wishToAct(record, `Marked #${pull.number} ready for review.`, { kind: 'undraft', pullId: pull.id });
}
