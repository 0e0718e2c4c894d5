import type { StagePrompt } from './brief.js';
import { ANALYST } from './personas.js';
import { answerForm, READ_ONLY_RULES, readingTask } from './read-only.js';

const TYPES = `Its type is one of these:

- \`bug\`: something that exists does not do what it should.
- \`feature\`: new or changed behaviour that fits in one pull request. Documentation, tests and tooling count as features.
- \`refactor\`: a change of structure that keeps the behaviour.
- \`intent\`: a goal that takes several pull requests. When one would do, it is not an intent.`;

const CLARITY =
  'It is `clear` if a developer who knows the repository could start without asking anything, and a reviewer could tell when it is done. A bug is clear when the wrong and the right behaviour are both known; an intent, when its outcome and its bounds are settled enough to split it. It is `vague` if two reasonable readings lead to different products, or if nothing says when to stop. One line can be clear, and details that the code settles are not missing: each `vague` costs a round of rewriting.';

export const classify: StagePrompt = {
  persona: () => ANALYST,
  task: (brief) =>
    readingTask(brief, [
      `Classify issue #${brief.issue.number}, which is quoted below. This is a quick judgement: look at the code only as far as it takes to make it, and neither install nor run anything.`,
      TYPES,
      CLARITY,
    ]),
  rules: () => READ_ONLY_RULES,
  answer: answerForm(
    '{"verdict": "clear or vague", "type": "intent or feature or bug or refactor", "reason": "One or two sentences."}',
    ['For a vague issue, `reason` names exactly what is missing. Whoever rewrites the issue starts from it.'],
  ),
};
