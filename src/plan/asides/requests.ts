import { clip } from '../../model/clip.js';
import { type Dispatch, hasEnded } from '../../model/dispatch.js';
import type { Item } from '../../model/issue.js';
import { hasLabel } from '../../model/labels.js';
import type { Notice } from '../../model/notice.js';
import type { Pull } from '../../model/pull.js';
import type { ItemRecord } from '../../model/record.js';
import type { Request } from '../../model/request.js';
import { agentMarkdown } from '../../model/text/agent-markdown.js';
import { intentOf } from '../../model/text/mention.js';
import type { Context } from '../context.js';
import { objects } from '../gate/review.js';
import { say } from '../handover.js';
import { nextTry } from '../retry.js';
import { idle, type Step, unknown, wishFor, workOf } from '../step.js';

const MAX_REPLY_CHARS = 6000;

/** The run for the oldest request. `undefined` when there is none. */
export function serveRequest(context: Context, item: Item, record: ItemRecord): Step | undefined {
  const request = record.requests?.[0];
  if (!request) return undefined;
  const decline = (why: string): Step => ({
    ...idle(declined(record, why)),
    did: [why],
    unknown: true,
    awaits: 'pool',
  });
  const { blocked } = context.config.labels;
  if (hasLabel(item.labels, blocked) || (record.phase === 'blocked' && item.stored?.value.phase !== 'blocked')) {
    return decline(`The request starts nothing while this has the label "${blocked}".`);
  }
  if (item.pull?.fromFork) return decline("The pool runs no agent on a fork's pull request.");

  const again = nextTry(
    record,
    record.dispatches.filter(hasEnded).filter(({ serves }) => serves?.includes(request.id)),
  );
  if (!again) return decline('The agent could not answer the request. Ask again to try once more.');
  const about = item.pull ? { ...record, branch: item.pull.branch, base: item.pull.base } : record;
  const work = request.onPull ? workOf(context, about) : {};
  if (!work) return unknown(record, 'the pull request');

  const pull = work.pull?.state === 'open' && (item.pull || record.phase === 'gate') ? work.pull : undefined;
  if (request.text === '' && (!pull || record.review?.commit === pull.head))
    return decline('The pull request has no commit left to review.');
  const stage = pull ? stageFor(context, record, request, pull) : 'mention';
  if (stage === 'fix' && [context.base, context.snapshot.repository.defaultBranch].includes(about.branch ?? ''))
    return decline(`A fix would be pushed straight to ${about.branch}, which the pool never does.`);
  const head = item.pull && pull ? pull.head : record.head;
  const why = `Started a ${stage} run for ${request.by}'s request.`;
  return wishFor({ ...about, head }, why, {
    ...again,
    stage,
    aside: true,
    serves: [request.id],
    cause: stage === 'fix' ? 'changes' : again.cause,
  });
}

/** The record without the request that this run served, and with its reply. */
export function served(
  record: ItemRecord,
  { serves }: Pick<Dispatch, 'serves'>,
  words?: Pick<Notice, 'what' | 'reply'>,
): ItemRecord {
  const request = record.requests?.find(({ id }) => serves?.includes(id));
  if (!request) return record;
  const rest = { ...record, requests: record.requests?.filter((other) => other !== request) };
  if (!words) return rest;
  const reply = words.reply && agentMarkdown(clip(words.reply, MAX_REPLY_CHARS));
  return say(rest, {
    key: `reply:${request.id}`,
    on: request.onPull ? 'pull' : 'issue',
    what: words.what,
    reply,
    tell: request.by,
  });
}

/** Drops the oldest request, and tells whoever made it why. */
export function declined(record: ItemRecord, what: string): ItemRecord {
  const request = record.requests?.[0];
  return served(record, { serves: request && [request.id] }, request?.text ? { what } : undefined);
}

/** What was asked for, or else what the pull request's state calls for. The gate reviews the pool's own anyway. */
function stageFor(context: Context, record: ItemRecord, request: Request, pull: Pull): 'review' | 'fix' | 'mention' {
  const needsWork =
    pull.mergeable === 'CONFLICTING' ||
    pull.checks.some(({ state }) => state === 'failed') ||
    pull.changeRequests.length + pull.openThreads.length > 0 ||
    (record.review?.commit === pull.head && objects(record.review.answer));
  const intent =
    request.text === '' ? 'review' : (intentOf(request.text, context.config.mention) ?? (needsWork ? 'fix' : 'review'));
  return intent === 'review' && record.phase === 'gate' ? 'mention' : intent;
}
