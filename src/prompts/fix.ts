import { blocks } from '../model/text/compose.js';
import type { Brief, StagePrompt } from './brief.js';
import { continuation, DEVELOPER_ANSWER, developerRules, pullOf, sharedTask } from './developer.js';
import { DEVELOPER } from './personas.js';

const OWN = 'implements the issue quoted below, and cannot be merged yet.';
const FOREIGN = "is a person's work, and its description is quoted below.";

const MEET_REQUEST =
  'A maintainer has made a request, quoted below. Do what it asks of this pull request; where it disagrees with other findings, it wins.';
const MEND_CHECKS =
  'Its CI is failing. Reproduce each failure, find its cause and mend that. The logs below show only their ends, so run a check yourself when they are not enough. If the change did not cause a failure, as with an outage or a missing secret, do not work around it: give up and say so.';
const MEET_REVIEW =
  'Changes were requested. Meet every finding and every piece of feedback below; where they disagree, the maintainers win. If you are sure that a finding is mistaken, leave the code as it is and give your evidence in your final message.';

const START_CI =
  'Its CI has not run on it as a ready pull request against its present base. Change nothing: push one empty commit, which starts it.';

export const fix: StagePrompt = {
  persona: () => DEVELOPER,
  task: (brief) => sharedTask(brief) ?? repair(brief),
  rules: developerRules,
  answer: DEVELOPER_ANSWER,
};

function repair(brief: Brief): string {
  const { cause, ci, lastReview, feedback, foreign, request } = brief;
  const red = cause === 'red' || ci === 'red';
  const objected = cause === 'changes' || lastReview?.verdict === 'changes' || Boolean(feedback?.length);
  return blocks(
    `${pullOf(brief)} ${foreign ? FOREIGN : OWN} Push your commits to its branch, and open no other pull request.`,
    (cause === 'resume' || cause === 'reask') && continuation(brief),
    cause === 'no-ci' && START_CI,
    red && MEND_CHECKS,
    objected && MEET_REVIEW,
    request && MEET_REQUEST,
  );
}
