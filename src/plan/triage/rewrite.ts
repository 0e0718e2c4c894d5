import { readAnswer } from '../../model/answers.js';
import type { Dispatch } from '../../model/dispatch.js';
import type { Run } from '../../model/engine.js';
import { type Item, textHash } from '../../model/issue.js';
import type { Write } from '../../model/plan.js';
import type { ItemRecord } from '../../model/record.js';
import type { Text } from '../../model/text/body.js';
import { withChecklist } from '../../model/text/checklist.js';
import { changesSubstance, rewriteOf } from '../../model/text/rewrite.js';
import type { Context } from '../context.js';
import type { Step } from '../step.js';

/**
 * Puts a finished run's text on the issue before the run is collected. Until then its answer can be read again, so a
 * crash loses nothing. `undefined` when there is nothing to put there, or a person has edited the issue meanwhile.
 */
export function rewriteFirst(
  context: Context,
  item: Item,
  record: ItemRecord,
  dispatch: Dispatch,
  run: Run,
): Step | undefined {
  if (run.state !== 'finished' || run.continuedByPerson || textHash(item) !== record.approval.hash) return undefined;
  const text = proposedText(context, item, dispatch, run);
  if (!text || textHash(text) === textHash(item)) return undefined;
  // Whatever a person wrote is kept, also between two rounds. The pool's own last text is not.
  const key = `original:${textHash(item)}`;
  const isKept = item.notices.includes(key) || record.approval.next === textHash(item);
  if (dispatch.stage !== 'refine' || isKept) return rewrite(context, item, record, text);
  const what = 'The pool is about to refine this issue. This is how it was written.';
  const notice = { key, on: 'issue', what, original: `# ${item.title}\n\n${item.body}` } as const;
  return editing(record, { kind: 'notice', subjectId: item.id, notice });
}

/** The record learns the new text's hash first, so that the pool's own edit is never taken for a stranger's. */
export function rewrite(context: Context, item: Item, record: ItemRecord, text: Text): Step {
  const approval = { ...record.approval, next: textHash(text), rewrittenAt: context.now };
  return editing({ ...record, approval }, { kind: 'edit-issue', issueId: item.id, ...text });
}

function editing(record: ItemRecord, write: Write): Step {
  return { record, awaits: 'pool', why: 'Its text is being rewritten.', writes: [write], unknown: true };
}

function proposedText(context: Context, item: Item, { stage }: Dispatch, { text }: Run): Text | undefined {
  if (stage === 'decompose') {
    const reading = readAnswer(stage, text);
    return 'answer' in reading
      ? { title: item.title, body: withChecklist(item.body, reading.answer.items) }
      : undefined;
  }
  const reading = stage === 'refine' ? readAnswer(stage, text) : undefined;
  if (!reading || 'problem' in reading || reading.answer.verdict !== 'refined') return undefined;
  const rewritten = rewriteOf(item, reading.answer, context.snapshot.repository.name);
  return rewritten && changesSubstance(item, rewritten) ? rewritten : undefined;
}
