import type { Entry, Item } from '../../model/issue.js';
import { priorityOf } from '../../model/priority.js';
import type { ItemRecord } from '../../model/record.js';
import { issueShortfall } from '../budget.js';
import type { Context } from '../context.js';
import { admitted } from './admission.js';
import type { Backlog } from './backlog.js';
import { firstHold, heldByDependencies } from './dependencies.js';
import { heldByDetail } from './eligibility.js';
import { entryApproval, wayInOf } from './entrance.js';
import type { Locks } from './locks.js';

/** An issue that needs nothing but its turn, and its record as it would be claimed. */
export interface Candidate {
  item: Item;
  record: ItemRecord;
  priority: number;
}

/** An empty `hold` is an issue that never asked to be in the queue. `undefined` is one that is not yet known. */
export type Judgement = { candidate: Candidate } | { hold: string; lock?: true } | undefined;

/** The whole eligibility rule for one issue, beyond what its labels and text alone can tell. */
export function judge(context: Context, backlog: Backlog, locks: Locks, entry: Entry): Judgement {
  const { labels } = context.config;
  const lock = locks.holdOn(context, entry);
  const dependencies = heldByDependencies(context, backlog, entry.number, entry.metadata);
  if (typeof dependencies === 'string') return { hold: dependencies };
  // Not worth reading while the lock is taken: a thousand issues can wait for one.
  if (typeof lock === 'string') return { hold: lock, lock: true };
  const detail = context.need('detail', entry.number);
  const item = context.snapshot.facts.value('item', entry.number);
  if (!detail || !item) return undefined;

  const way = wayInOf(context, entry);
  const verdict = way ? entryApproval(context, way, item, detail) : null;
  if (verdict === null) return { hold: '' };
  const refusal = verdict && ('refusal' in verdict ? verdict.refusal : null);
  const hold = firstHold([heldByDetail(context, backlog, item, detail), refusal, dependencies, lock]);
  if (typeof hold === 'string') return { hold };
  const record =
    hold === null && verdict && 'approval' in verdict ? admitted(context, item, entry, verdict.approval) : undefined;
  if (!record) return undefined;
  const short = issueShortfall(context, record);
  if (short) return { hold: `${short.message} Raise "budget.per-issue-usd".` };
  return { candidate: { item, record, priority: priorityOf(entry.labels, labels, entry.metadata.priority) } };
}
