import { type Actor, GITHUB_ACTIONS, isAmong } from '../model/actor.js';
import { type Act, type Item, textHash } from '../model/issue.js';
import { sameLabel } from '../model/labels.js';
import { type Approval, isWaitingInQueue } from '../model/record.js';
import { MINUTE } from '../model/time.js';
import type { Context } from './context.js';

/** `undefined` while someone's rights are unknown. */
export type Verdict = { approval: Approval } | { refusal: string } | undefined;

/** The pool's own label or edit follows its record by seconds. A later one is someone else's, under the same name. */
const OWN_WRITE_WITHIN_MS = 5 * MINUTE;

export function isWriter(context: Context, actor: Actor | undefined): boolean | undefined {
  if (!actor) return false;
  if (actor.bot) return context.config.trustedBots.includes(actor.login.toLowerCase());
  return context.need('writer', actor.login);
}

export function lastLabelling(item: Item, label: string): Act | undefined {
  return item.labellings.findLast((labelling) => sameLabel(labelling.label, label));
}

/** Whether a writer put the entry label on the text as it now stands. */
export function approvalOf(context: Context, item: Item, label: string): Verdict {
  const remedy = `A writer must remove "${label}" and add it again.`;
  const labelling = lastLabelling(item, label);
  if (!labelling?.by) return { refusal: `It is not known who added "${label}". ${remedy}` };
  const { by, at } = labelling;
  const record = item.stored?.value;

  if (record && isWaitingInQueue(record) && isOwnLabel(context, item, labelling)) {
    return withRemedy(stillApproved(context, item, record.approval), remedy);
  }
  if (item.origin && by.bot && isAmong(by, context.snapshot.identities) && !record?.approval.hash) {
    return withRemedy(inheritedApproval(context, item, item.origin.parent), remedy);
  }
  const writer = isWriter(context, by);
  if (writer === undefined) return undefined;
  if (writer) return withRemedy(editedByWriters(context, item, { by: by.login, at, hash: textHash(item) }), remedy);
  if (isAmong(by, [GITHUB_ACTIONS]) && record?.approval.hash === textHash(item)) return { approval: record.approval };
  const who = by.bot ? 'a bot that "trusted-bots" does not list' : 'who has no write access';
  return { refusal: `"${label}" was added by ${by.login}, ${who}. ${remedy}` };
}

/** Whether an earlier approval covers the text as it now stands. */
export function stillApproved(context: Context, item: Item, approval: Approval): Verdict {
  const hash = textHash(item);
  if (hash === approval.hash) return { approval };
  if (hash === approval.next) return { approval: { ...approval, hash } };
  const edits = editsSince(context, item, approval);
  if (edits?.length === 0) return { refusal: 'Its text has changed since it was approved.' };
  return editedByWriters(context, item, { ...approval, hash, next: undefined });
}

/** Whether a writer's act, other than a label, asked for the text as it now stands. */
export function approvalBy(context: Context, item: Item, { by, at }: Act): Verdict {
  const writer = isWriter(context, by);
  if (writer === undefined) return undefined;
  if (writer && by) return editedByWriters(context, item, { by: by.login, at, hash: textHash(item) });
  return { refusal: `The pool was called to it by ${by?.login ?? 'a deleted account'}, who has no write access.` };
}

/** Other workflows share the pool's name, so an issue that it opened is approved only by its parent's record. */
function inheritedApproval(context: Context, item: Item, parent: number): Verdict {
  const found = context.need('item', parent);
  if (found === undefined) return undefined;
  const record = found?.stored?.value;
  const hash = record?.opened?.find(({ number }) => number === item.number)?.hash;
  if (!record || hash === undefined)
    return { refusal: `The record of #${parent} does not say that the pool opened it.` };
  return stillApproved(context, item, { by: record.approval.by, at: item.createdAt, hash });
}

function isOwnLabel(context: Context, item: Item, { by, at }: Act): boolean {
  if (!isAmong(by, context.snapshot.identities)) return false;
  return by?.bot === true || at <= (item.stored?.editedAt ?? 0) + OWN_WRITE_WITHIN_MS;
}

function editedByWriters(context: Context, item: Item, approval: Approval): Verdict {
  const rights = editsSince(context, item, approval)?.map(({ by }) => ({ by, writer: isWriter(context, by) }));
  const outsider = rights?.find(({ writer }) => writer === false);
  if (outsider) {
    const login = outsider.by?.login ?? 'a deleted account';
    return { refusal: `It was edited after its approval by ${login}, who has no write access.` };
  }
  return rights?.every(({ writer }) => writer) ? { approval } : undefined;
}

/** GitHub's times are whole seconds, so an edit in the second of the approval counts as after it. */
function editsSince(context: Context, item: Item, { at: since, rewrittenAt = -Infinity }: Approval): Act[] | undefined {
  const detail = context.need('detail', item.number);
  const isOwn = ({ by, at }: Act): boolean =>
    isAmong(by, context.snapshot.identities) && at <= rewrittenAt + OWN_WRITE_WITHIN_MS;
  return detail ? [...detail.edits, ...item.renames].filter((edit) => edit.at >= since && !isOwn(edit)) : undefined;
}

function withRemedy(verdict: Verdict, remedy: string): Verdict {
  return verdict && 'refusal' in verdict ? { refusal: `${verdict.refusal} ${remedy}` } : verdict;
}
