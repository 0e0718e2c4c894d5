/** Questions that a terminal asks about the past and about one issue. They only read. */

import type { Trust } from '../github/comments.js';
import { selectIssue, toItem } from '../github/items.js';
import { ledgerOf, readRecords } from '../github/records.js';
import type { Ledger } from '../model/facts.js';
import type { Item } from '../model/issue.js';
import { foldCommands } from '../model/order.js';
import type { Session } from './session.js';
import { readSite, type Site } from './site.js';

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

function trustOf({ identities, repository }: Site): Trust {
  return { identities, repositoryId: repository.databaseId };
}
