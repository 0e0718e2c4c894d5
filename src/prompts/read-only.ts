/** What the stages that only read and answer have in common. */
import { blocks, bullets, type Part } from '../model/text/compose.js';
import type { Brief } from './brief.js';

export const READ_ONLY_RULES = [
  'Change nothing: do not edit tracked files, commit, push, merge, or open a branch or a pull request.',
  'Write nothing to GitHub: no issue, review, comment or label. The pool acts on your answer.',
  'Keep secrets out of your answer.',
];

export const WRITING_RULE =
  'Write in the language of the issue, in plain Markdown. Use no HTML, front matter or @-mentions, and name only files and functions that you have seen.';

const ASK_AGAIN =
  'An earlier answer to this task could not be read. If you have already done the work, give the answer again in the right form. If you do not remember doing it, do it now.';

/** The paragraphs that apply, and the reason for asking again if this is the second time. */
export function readingTask({ cause }: Brief, paragraphs: Part[]): string {
  return blocks(...paragraphs, cause === 'reask' && ASK_AGAIN);
}

/** Each value of a form describes what belongs there. */
export function answerForm(form: string, notes: string[]): string {
  return [
    'End your final message with one fenced JSON block of this form. The pool reads nothing else. Within a string, write a line break as `\\n`.',
    `\`\`\`json\n${form}\n\`\`\``,
    bullets(notes),
  ].join('\n\n');
}
