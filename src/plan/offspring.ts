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
 * GitHub cannot create an issue under a key. So the record says that one is being opened before it is, and a tick that
 * finds it saying so looks for the issue's marker before it tries again.
 */
export function openIssue(context: Context, parent: Item, record: ItemRecord, offspring: Offspring): Step {
  const action = creationOf(context, parent, record, offspring);
  const wish: Step = {
    record,
    awaits: 'pool',
    why: `Opened the ${offspring.relation} "${action.title}".`,
    wish: { kind: 'act', action },
  };
  if (record.openingAt === undefined) return wish;

  const created = context.need('created', record.openingAt - LISTED_WITHIN_MS);
  const found = created?.find(({ origin }) => sameOrigin(origin, action.origin));
  if (found && context.need('item', found.number) === undefined) return unknown(record, 'its new issue');
  if (found)
    return {
      record: withOpened(record, action, found.number),
      awaits: 'pool',
      why: `Found #${found.number}, which it had opened.`,
      unknown: true,
    };
  return created && context.now - record.openingAt >= LISTED_WITHIN_MS
    ? wish
    : unknown(record, 'whether its new issue exists');
}

/** The hash is what approves the new issue's text. */
export function withOpened(record: ItemRecord, { title, body }: OpenIssue, number: number): ItemRecord {
  const opened = [...(record.opened ?? []), { number, title, hash: textHash({ title, body }) }];
  return { ...withoutOpening(record), opened };
}

export function withoutOpening(record: ItemRecord): ItemRecord {
  return { ...record, openingAt: undefined, debts: record.debts?.slice(1) };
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
  const origin = { parent: parent.number, nth: (record.opened?.length ?? 0) + 1, relation };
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
