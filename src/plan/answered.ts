import { type AnswerOf, readAnswer, seemsToGiveUp } from '../model/answers.js';
import type { Dispatch, End } from '../model/dispatch.js';
import type { Item } from '../model/issue.js';
import type { ItemRecord } from '../model/record.js';
import { pushesCode, type Stage } from '../model/stage.js';
import { withFollowUps } from './asides/follow-ups.js';
import { served } from './asides/requests.js';
import { withReview } from './gate/review.js';
import { withDecomposition, withRefinement, withVerdict } from './triage/verdicts.js';

export type Answered = Pick<End, 'outcome' | 'note'> & { record: ItemRecord };

/** A run that came to its end, and its final message. */
export interface Finished {
  item: Item;
  record: ItemRecord;
  dispatch: Dispatch;
  text?: string;
}

/** What each stage's answer makes of the record. */
const TAKE: { [S in Stage]: (run: Finished, answer: AnswerOf<S>) => ItemRecord } = {
  classify: ({ item, record }, answer) => withVerdict(item, record, answer),
  refine: ({ item, record }, answer) => withRefinement(item, record, answer),
  decompose: ({ item, record }) => withDecomposition(item, record),
  implement: ({ record }) => record,
  review: ({ record, dispatch }, answer) => served(withReview(record, dispatch, answer), dispatch),
  fix: ({ record, dispatch, text }) =>
    served(record, dispatch, { what: 'The agent has worked on your request.', reply: text }),
  'follow-ups': ({ record }, answer) => withFollowUps(record, answer),
  mention: ({ record, dispatch }, { reply }) => served(record, dispatch, { what: '', reply }),
};

export function answered(run: Finished): Answered {
  return take(run.dispatch.stage, run);
}

function take<S extends Stage>(stage: S, run: Finished): Answered {
  const reading = readAnswer(stage, run.text);
  if ('problem' in reading) {
    if (!pushesCode(stage)) return { record: run.record, outcome: 'unanswered', note: reading.problem };
    // Where the result is commits, they speak for themselves, unless their author has said that they fall short.
    const reason = 'It gave up, in a form that cannot be read. See its final message.';
    return taken('fix', run, seemsToGiveUp(run.text) ? { verdict: 'blocked', reason } : { verdict: 'done' });
  }
  return taken(stage, run, reading.answer);
}

function taken<S extends Stage>(stage: S, run: Finished, given: AnswerOf<S>): Answered {
  const answer: AnswerOf<Stage> = given;
  const record = TAKE[stage](run, given);
  return 'verdict' in answer && answer.verdict === 'blocked'
    ? { record, outcome: 'gave-up', note: answer.reason }
    : { record, outcome: 'finished' };
}
