import type { Detail, Entry, Item } from '../../model/issue.js';
import { hasLabel, isPoolLabel } from '../../model/labels.js';
import { poolLogin } from '../../model/request.js';
import { requestIn } from '../../model/text/mention.js';
import { approvalBy, approvalOf, type Verdict } from '../approval.js';
import type { Context } from '../context.js';

/** `ready` goes straight to implementation. The other two are judged first. */
export type WayIn = 'ready' | 'new' | 'summoned';

export function wayInOf(context: Context, { number, labels, calls }: Entry): WayIn | undefined {
  const { labels: names, mention } = context.config;
  if (hasLabel(labels, names.ready)) return 'ready';
  if (hasLabel(labels, names.new)) return 'new';
  const login = poolLogin(mention);
  const called = calls?.includes(mention.toLowerCase()) || (login && context.need('assigned', login)?.includes(number));
  return called && !labels.some((label) => isPoolLabel(names, label)) ? 'summoned' : undefined;
}

/** `null` where the issue, read whole, turns out not to have called the pool at all. */
export function entryApproval(context: Context, way: WayIn, item: Item, detail: Detail): Verdict | null {
  const { labels, mention } = context.config;
  if (way !== 'summoned') return approvalOf(context, item, labels[way]);
  // The pool's own text never calls it, and an issue that has been through its hands has had its turn.
  if (item.origin || item.stored?.value.dispatches.some(({ aside }) => !aside)) return null;
  const isPool = ({ login }: { login: string }): boolean => login.toLowerCase() === poolLogin(mention);
  const assignment = detail.assignees.some(isPool) ? detail.assignments.findLast(isPool) : undefined;
  if (assignment) return approvalBy(context, item, assignment);
  return requestIn(item.body, mention) === undefined
    ? null
    : approvalBy(context, item, { by: item.author, at: item.createdAt });
}
