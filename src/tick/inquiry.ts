/** Questions that a terminal asks about the past and about one issue. They only read. */

import { selectIssue, toItem } from '../github/items.js';
import { ledgerOf, readRecords } from '../github/records.js';
import type { Config } from '../model/config.js';
import type { Ledger } from '../model/facts.js';
import type { Item } from '../model/issue.js';
import { hasLabel } from '../model/labels.js';
import { foldCommands } from '../model/order.js';
import { isInFlight } from '../model/record.js';
import { poolLogin } from '../model/request.js';
import { requestIn } from '../model/text/mention.js';
import type { Session } from './session.js';
import { readSite, trustOf } from './site.js';

/** The dispatches that have not ended before `since`, by default the last order's start. It needs no config or cache. */
export async function readLedger(session: Session, since?: number): Promise<Ledger> {
  const site = await readSite(session);
  const from = since ?? foldCommands(site.commands).order?.startedAt;
  if (from === undefined) return new Map();
  const question = { from, now: session.now(), trust: trustOf(site), cached: async () => undefined };
  const records = ledgerOf(await readRecords(session.github.client, question));
  return new Map(
    [...records].map(([number, record]) => [
      number,
      { ...record, dispatches: record.dispatches.filter(({ end }) => !end || end.at >= from) },
    ]),
  );
}

/** `null` when there is no such issue. */
export async function readItem(session: Session, number: number): Promise<Item | null> {
  const { reader } = session.github;
  const [site, node] = await Promise.all([readSite(session), reader.read(selectIssue(number))]);
  return toItem(reader, node, trustOf(site));
}

/** Whether the backlog has to be read to explain it. With a login, the pool may have been assigned to any issue. */
export function mayBeQueued({ state, pull, stored, labels, body }: Item, { labels: names, mention }: Config): boolean {
  if (state !== 'open' || pull || (stored && isInFlight(stored.value))) return false;
  const mayCall = poolLogin(mention) !== undefined || requestIn(body, mention) !== undefined;
  return mayCall || hasLabel(labels, names.ready, names.new);
}
