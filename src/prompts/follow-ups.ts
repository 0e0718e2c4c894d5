import { ANSWER_LIMITS } from '../model/answers.js';
import type { StagePrompt } from './brief.js';
import { pullOf } from './developer.js';
import { ADVISER } from './personas.js';
import { answerForm, READ_ONLY_RULES, readingTask, WRITING_RULE } from './read-only.js';

export const followUps: StagePrompt = {
  persona: () => ADVISER,
  task: (brief) =>
    readingTask(brief, [
      `${pullOf(brief)} has been merged, for the issue quoted below. Read its diff and its commit messages, and neither install nor run anything. Collect two things.`,
      'Debts: work that this change left undone, such as a TODO that it added, a workaround, a criterion that it put off, or new behaviour without a test. Check that each is still there on the base branch. Each becomes an issue that costs someone time, so leave out taste, ideas for features, and faults that were there before.',
      'Lessons: what this work found out about the repository that would save the next developer time and is not in its guidance, such as a trap, an unwritten convention or a step that the build needs. An account of the change and general advice are not lessons.',
      'Most changes leave no debt and teach nothing new. Empty lists are a good answer.',
    ]),
  rules: () => [...READ_ONLY_RULES, WRITING_RULE],
  answer: answerForm('{"items": [{"title": …, "body": …}], "lessons": […]}', [
    `\`items\` holds at most ${ANSWER_LIMITS.debts} debts, the most serious first. \`title\` names the task in one line. \`body\` stands alone: where the debt is, why it matters, and a task list of acceptance criteria.`,
    `\`lessons\` holds at most ${ANSWER_LIMITS.lessons} strings of one or two sentences. They are found later by their words, so name the files, commands and concepts that each concerns. Repeat no lesson that is quoted above.`,
  ]),
};
