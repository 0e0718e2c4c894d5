import type { Actor } from '../model/actor.js';
import type { Item } from '../model/issue.js';
import { hasLabel } from '../model/labels.js';
import type { Write } from '../model/plan.js';
import type { Pull } from '../model/pull.js';

/** An item as it stands after one of the pool's own writes. */
export function afterWrite(before: Item, write: Write, by: Actor): Item {
  const item = subjectAfterWrite(before, write);
  if (write.kind === 'edit-issue') return { ...item, title: write.title, body: write.body };
  if (write.kind === 'close-issue') return { ...item, state: 'completed' };
  if (write.kind === 'delete-comment')
    return { ...item, duplicates: item.duplicates.filter((id) => id !== write.commentId) };
  const added = item.labels.filter((label) => !hasLabel(before.labels, label));
  const at = item.stored?.editedAt ?? item.updatedAt;
  return { ...item, labellings: [...item.labellings, ...added.map((label) => ({ label, by, at }))] };
}

export function subjectAfterWrite<T extends Item | Pull>(subject: T, write: Write): T {
  if (!('subjectId' in write) || write.kind === 'react' || write.subjectId !== subject.id) return subject;
  if (write.kind === 'notice') return { ...subject, notices: [...subject.notices, write.notice.key] };
  const others = subject.labels.filter((label) => !hasLabel(write.labels, label));
  return { ...subject, labels: write.kind === 'add-labels' ? [...others, ...write.labels] : others };
}
