import type { Item } from '../../model/issue.js';
import { type ItemRecord, isInFlight, liveDispatch } from '../../model/record.js';
import type { Context } from '../context.js';
import { wantsToLand } from '../gate/merge.js';
import type { Step } from '../step.js';
import { followUp } from './follow-ups.js';
import { declined, serveRequest } from './requests.js';

/**
 * An aside is a run that is no step of the issue's own way to a merge: an answer to a mention, or the follow-ups. It
 * is the item's one agent while it runs, so it gets its turn when the item would otherwise only wait.
 */
export function withAside(context: Context, item: Item, step: Step): Step {
  const { record } = step;
  // A merge cannot be taken back, so whatever a writer has asked for comes before it.
  const wish = record.requests?.length && wantsToLand(step) ? undefined : step.wish;
  const busy = wish ?? step.action ?? liveDispatch(record) ?? step.unknown;
  if (busy || (isInFlight(record) && record.phase !== 'gate')) return step;
  const aside = serveRequest(context, item, record) ?? followUp(context, item, record);
  return aside ? { ...step, wish: undefined, ...aside, did: [...(step.did ?? []), ...(aside.did ?? [])] } : step;
}

/** Gives up the aside that is due. An aside never blocks its issue. */
export function withoutAside(record: ItemRecord, why: string): ItemRecord {
  return record.requests?.length ? declined(record, why) : { ...record, followUpsDue: undefined };
}
