import type { Brief, StagePrompt } from './brief.js';
import { ANALYST, ARCHITECT, DEBUGGER } from './personas.js';
import { answerForm, READ_ONLY_RULES, readingTask, WRITING_RULE } from './read-only.js';

const BY_TYPE: Record<NonNullable<Brief['type']>, { persona: string; contents: string }> = {
  intent: {
    persona: ANALYST,
    contents:
      'who has which problem, the outcome that they should see, and what is in scope and what is not. Leave the design and the steps to the architect who will split it',
  },
  feature: {
    persona: ARCHITECT,
    contents:
      'the behaviour that is wanted, where it belongs in the code, what it can reuse, what happens on bad input and on failure, and what is out of scope',
  },
  refactor: {
    persona: ARCHITECT,
    contents:
      'what is wrong with the present structure, the structure that is wanted, the behaviour that must stay, and the tests that guard it',
  },
  bug: {
    persona: DEBUGGER,
    contents:
      'the steps that reproduce it, what happens and what should, the cause with your evidence for it, and the test that would have caught it',
  },
};

const WHEN_TO_ASK =
  'Ask a question only about a product decision that neither the issue nor the repository settles, and that is costly to get wrong. It stops all work on the issue until a person answers, which may take days. Decide everything else yourself, and list those decisions in the body as assumptions.';

export const refine: StagePrompt = {
  persona: ({ type = 'feature' }) => BY_TYPE[type].persona,
  task,
  rules: () => [
    ...READ_ONLY_RULES,
    WRITING_RULE,
    "Keep every requirement, number, example and link of the author's, and add no scope of your own.",
    'Neither add nor remove dependencies on other issues, and set no priority. The pool keeps those, and the front matter, as they are.',
  ],
  answer: answerForm('{"verdict": "refined or question", "title": "…", "body": "…", "question": "…"}', [
    'With `refined`, give `title`, one line that names the outcome, and `body`, the whole new text, which replaces the old.',
    'With `question`, give only `question`: one decision, its options, and the one that you recommend, put so that it can be answered in a line from a phone.',
  ]),
};

function task(brief: Brief): string {
  const { issue, type = 'feature', vagueBecause, question, feedback } = brief;
  const answered = Boolean(feedback?.length);
  return readingTask(brief, [
    `Rewrite issue #${issue.number}, which is quoted below, so that someone who reads nothing else can act on it. Say ${BY_TYPE[type].contents}.`,
    'End the body with acceptance criteria under a heading of their own: a task list of a few results, each of which a reviewer can check as true or false. Keep it as short as it can be. If the issue already says all this, return it unchanged.',
    vagueBecause && 'It was judged too vague, for the reason quoted below. Close that gap first.',
    question && 'A question was asked earlier, and is quoted below. Do not ask it again.',
    question &&
      !answered &&
      'It has no written answer. Unless the issue now settles it, assume the most modest option.',
    answered &&
      "The maintainers' comments below are decisions. Work them into the body, since later readers see only that.",
    WHEN_TO_ASK,
  ]);
}
