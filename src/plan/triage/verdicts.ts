import type { ClassifyAnswer, RefineAnswer } from '../../model/answers.js';
import { type Item, textHash } from '../../model/issue.js';
import type { ItemRecord, Triage } from '../../model/record.js';

/** What each triage answer makes of the record. `triage.next` says where the issue goes from there. */

export function withVerdict(item: Item, record: ItemRecord, { verdict, type, reason }: ClassifyAnswer): ItemRecord {
  // A verdict is on the text that was judged.
  if (textHash(item) !== record.approval.hash) return record;
  // What the pool opened is one piece of work, whatever it reads like, or it could go on opening issues for ever.
  const kind = type === 'intent' && item.origin ? 'feature' : type;
  const next = verdict === 'vague' ? 'refine' : kind === 'intent' ? 'decompose' : 'ready';
  return withTriage(record, { next, type: kind, reason });
}

export function withRefinement(item: Item, record: ItemRecord, answer: RefineAnswer): ItemRecord {
  const rounds = (record.triage?.rounds ?? 0) + 1;
  if (answer.verdict === 'question') return withTriage(record, { next: 'ask', rounds, question: answer.question });
  const unchanged = textHash(item) === record.approval.hash;
  return withTriage(record, { next: unchanged ? 'stuck' : 'classify', rounds, question: undefined });
}

/** Without the checklist on the issue, a person has edited it meanwhile, and their text is judged afresh. */
export function withDecomposition(item: Item, record: ItemRecord): ItemRecord {
  const hash = textHash(item);
  return withTriage(record, {
    next: hash === record.approval.next || hash === record.approval.hash ? 'split' : 'classify',
  });
}

function withTriage(record: ItemRecord, change: Partial<Triage> & Pick<Triage, 'next'>): ItemRecord {
  return { ...record, triage: { rounds: 0, ...record.triage, ...change } };
}
