import type { Item } from '../../model/issue.js';
import { type ItemRecord, inPhase, roundOf, type Triage } from '../../model/record.js';
import { stillApproved } from '../approval.js';
import type { Context } from '../context.js';
import { blockIfStalled } from '../endings.js';
import { block, say, thenRequeue } from '../handover.js';
import { nextTry } from '../retry.js';
import { type Step, settled, wishFor } from '../step.js';

const MAX_ROUNDS = 5;
const OUT_OF_ROUNDS = `It is still vague after ${MAX_ROUNDS} rounds of refinement.`;
/** The record does not tell the two apart. */
const NO_REWRITE =
  "It is still vague. The refiner's text added nothing of substance, or could not be put on the issue.";

/** What follows a classify, refine or decompose run. */
export function afterTriage(context: Context, item: Item, before: ItemRecord): Step {
  const { now } = context;
  const verdict = stillApproved(context, item, before.approval);
  const record = verdict && 'approval' in verdict ? { ...before, approval: verdict.approval } : before;
  const triage = record.triage ?? { next: 'classify', rounds: 0 };
  switch (triage.next) {
    case 'ready':
      return settled(inPhase(record, 'queued', now), `It is a clear ${triage.type}, and ready.`);
    case 'split':
      return settled(inPhase(record, 'decomposed', now), 'Split it into a checklist.');
    case 'ask':
      // No round would be left to use the answer in.
      return triage.rounds < MAX_ROUNDS
        ? ask(context, item, record, triage)
        : blockVague(context, record, OUT_OF_ROUNDS);
    case 'stuck':
      return blockVague(context, record, NO_REWRITE);
    default:
      if (triage.next === 'refine' && triage.rounds >= MAX_ROUNDS) {
        return blockVague(context, record, OUT_OF_ROUNDS);
      }
      return blockIfStalled(context, record) ?? runStage(context, record, triage.next);
  }
}

function runStage(context: Context, record: ItemRecord, stage: 'classify' | 'refine' | 'decompose'): Step {
  const round = roundOf(record);
  const unanswered = round.slice(round.findLastIndex(({ end }) => end.outcome === 'finished') + 1);
  const again = nextTry(record, unanswered);
  if (again) return wishFor(record, `Started to ${stage} it.`, { stage, ...again });
  return block(context, record, {
    key: 'no-answer',
    what: `The ${stage} agent gave no usable answer in ${unanswered.length} tries.`,
    quote: unanswered.at(-1)?.end.note,
    next: `Change that stage's model or cap, ${thenRequeue(context, record)}.`,
  });
}

/** It goes back to the queue, where the label holds it, and takes no slot. */
function ask(context: Context, item: Item, record: ItemRecord, triage: Triage): Step {
  const next = `Answer here, or edit the issue and remove the label "${context.config.labels.needsAnswer}". Only a writer's words reach the agent.`;
  const asking = {
    ...inPhase(record, 'asking', context.now),
    triage: { ...triage, next: 'refine' as const },
    needs: `It waits for an answer: ${triage.question}`,
  };
  const tell = item.author?.bot === false ? item.author.login : record.approval.by;
  const notice = {
    key: `question:${triage.rounds}`,
    on: 'issue',
    what: 'A question has to be settled first.',
    quote: triage.question,
    next,
    tell,
  } as const;
  return settled(say(asking, notice), 'Asked its author a question.');
}

function blockVague(context: Context, record: ItemRecord, what: string): Step {
  const next = `Say in the issue what is wanted, ${thenRequeue(context, record)}.`;
  return block(context, record, { key: 'vague', what, quote: record.triage?.question ?? record.triage?.reason, next });
}
