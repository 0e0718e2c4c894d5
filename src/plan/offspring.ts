import { type Item, textHash } from '../model/issue.js';
import { isPoolLabel } from '../model/labels.js';
import { readMetadata } from '../model/metadata/index.js';
import { type Origin, sameOrigin, withOrigin } from '../model/origin.js';
import type { OpenIssue } from '../model/plan.js';
import type { ItemRecord } from '../model/record.js';
import type { Text } from '../model/text/body.js';
import { offspringBody } from '../model/text/offspring.js';
import { MINUTE } from '../model/time.js';
import type { Context } from './context.js';
import { type Step, unknown } from './step.js';

export interface Offspring {
  text: Text;
  relation: Origin['relation'];
  /** Its way into the queue, if it is to go there by itself. */
  label?: string;
}

/** A new issue can be missing from the listings for a while. Only after this long does "not there" mean "never made". */
const LISTED_WITHIN_MS = 2 * MINUTE;

/**
 * GitHub cannot create an issue under a key. So the record says what is being opened before it is, and `recoverOpening`
 * has to come first.
 */
export function openIssue(context: Context, parent: Item, record: ItemRecord, offspring: Offspring): Step {
  const action = creationOf(context, parent, record, offspring);
  return {
    record: { ...record, opening: { title: action.title, hash: textHash(action) } },
    awaits: 'pool',
    why: `Opened the ${offspring.relation} "${action.title}".`,
    wish: { kind: 'act', action },
  };
}

/** Looks for an issue that an earlier tick began to open. `undefined` once it is certain that there is none. */
export function recoverOpening(context: Context, record: ItemRecord): Step | undefined {
  if (record.openingAt === undefined) return undefined;
  const created = context.need('created', record.openingAt - LISTED_WITHIN_MS);
  const found = created?.find(({ origin }) => sameOrigin(origin, nextPlace(record)));
  if (!found) {
    const neverMade = created && context.now - record.openingAt >= LISTED_WITHIN_MS;
    return neverMade ? undefined : unknown(record, 'whether its new issue exists');
  }
  if (context.need('item', found.number) === undefined) return unknown(record, 'its new issue');
  const why = `Found #${found.number}, which it had opened.`;
  return { record: withOpened(record, found.number), awaits: 'pool', why, unknown: true };
}

export function withOpened(record: ItemRecord, number: number): ItemRecord {
  const { opened = [], opening } = record;
  return { ...withoutOpening(record), opened: opening ? [...opened, { number, ...opening }] : opened };
}

export function withoutOpening(record: ItemRecord): ItemRecord {
  return { ...record, opening: undefined, openingAt: undefined, debts: record.debts?.slice(1) };
}

function nextPlace({ item, opened = [] }: ItemRecord): Omit<Origin, 'relation'> {
  return { parent: item, nth: opened.length + 1 };
}

/** A child is a part of its parent's work, so it has the parent's priority, locks, model and other labels. */
function creationOf(
  context: Context,
  parent: Item,
  record: ItemRecord,
  { text, relation, label }: Offspring,
): OpenIssue {
  const { name } = context.snapshot.repository;
  const child = relation === 'child';
  const origin = { ...nextPlace(record), relation };
  const inherits = child ? readMetadata(parent.body, name) : undefined;
  const labels = child ? parent.labels.filter((one) => !isPoolLabel(context.config.labels, one)) : [];
  return {
    kind: 'open-issue',
    origin,
    title: text.title,
    body: withOrigin(offspringBody({ body: text.body, parent: parent.number, relation, inherits }, name), origin),
    labels: label ? [label, ...labels] : labels,
  };
}
