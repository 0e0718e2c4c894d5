import { ANSWER_LIMITS } from '../model/answers.js';
import type { StagePrompt } from './brief.js';
import { ARCHITECT } from './personas.js';
import { answerForm, READ_ONLY_RULES, readingTask, WRITING_RULE } from './read-only.js';

export const decompose: StagePrompt = {
  persona: () => ARCHITECT,
  task: (brief) =>
    readingTask(brief, [
      `Split issue #${brief.issue.number}, which is quoted below, into as few steps as it needs, ${ANSWER_LIMITS.children} at most. Each becomes an issue of its own. They are done one at a time in your order, each after the one before has merged, and none is split again.`,
      'Each step must be one pull request that can be merged by itself: it brings its own tests and documentation, leaves the product working, and needs nothing from a later step. Prefer thin slices of behaviour to layers, and put first what the rest builds on or what is most likely to prove the plan wrong. Make no step of research, of testing alone, or of what the code already does.',
      'Together the steps must meet every acceptance criterion of the issue and add nothing to it, because the issue is closed when the last one merges.',
    ]),
  rules: () => [
    ...READ_ONLY_RULES,
    WRITING_RULE,
    'Do not number the steps or state dependencies between them. Their order says it all.',
  ],
  answer: answerForm('{"items": [{"title": …, "body": …}]}', [
    '`title` is one line that names the outcome, and differs from every other.',
    `\`body\` is all that its developer will read, without this issue or the other steps: the purpose, what earlier steps have put in place, what to change and where, and a task list of acceptance criteria. Keep it under ${ANSWER_LIMITS.itemBody / 2} characters.`,
  ]),
};
