import { type BacklogIndex, refreshBacklog, withClosedIssues } from '../github/backlog.js';
import { selectBase, selectCiSigns, selectDistance } from '../github/base.js';
import { readPullCalls, selectAssigned } from '../github/calls.js';
import { readBaseChanges, readDiff, readOpenPulls } from '../github/changes.js';
import { selectDetail, selectStanding } from '../github/detail.js';
import { selectIssue } from '../github/items.js';
import { selectLessons } from '../github/lessons.js';
import { readCreated } from '../github/offspring.js';
import { ledgerOf, type RecordIndex, readRecords } from '../github/records.js';
import { hasWriteAccess, selectFile } from '../github/repository.js';
import { readWork, selectCommitsAhead, selectPull, selectThread } from '../github/work.js';
import { readJobLog } from '../github/workflows.js';
import type { FactKind, Ledger, QueryOf, ValueOf } from '../model/facts.js';
import { ledgerStart } from '../model/ledger.js';
import { newerRecord } from '../model/record.js';
import { pastWrites } from '../plan/heartbeat.js';
import { engineLoaders } from './engine-loaders.js';
import type { Observer } from './observer.js';

export type Loaders = { [K in FactKind]: (query: QueryOf<K>) => Promise<ValueOf<K>> };

/** How each kind of fact is read. Reads that are asked for together share a request where GitHub allows it. */
export function createLoaders(observer: Observer): Loaders {
  const { session, snapshot, journal } = observer;
  const { client, reader } = session.github;
  const { isOwnWorkflow } = session;
  return {
    recheck: () => observer.recheck(),
    reread: (number) => observer.loadOne('item', number).then(() => true),
    item: (number) => observer.item(reader.read(selectIssue(number))),
    detail: async (number) => {
      const [detail] = await Promise.all([
        reader.read(selectDetail(number, snapshot.repository.name)),
        // A claim is made on the issue as it is now. The edits that the detail lists must also cover its text.
        observer.loadOne('item', number),
      ]);
      if (snapshot.facts.failed('item', number)) throw new Error(`#${number} could not be read, and waits.`);
      return detail;
    },
    standing: (reference) => reader.read(selectStanding(reference)),
    writer: (login) => hasWriteAccess(client, login),
    work: ({ branch, base }) => readWork(reader, branch, base, { identities: snapshot.identities, isOwnWorkflow }),
    merged: async (number) => (await reader.read(selectPull(number))).state === 'MERGED',
    thread: (id) => reader.read(selectThread(id)),
    distance: ({ base, commit }) => reader.read(selectDistance(base, commit)),
    commitsAhead: ({ base, commit }) => reader.read(selectCommitsAhead(base, commit)),
    base: (branch) => reader.read(selectBase(branch, isOwnWorkflow)),
    ciSigns: (branch) => reader.read(selectCiSigns(branch, isOwnWorkflow)),
    diff: ({ pull }) => readDiff(client, pull),
    baseChanges: ({ base, commit }) => readBaseChanges(client, base, commit),
    jobLog: (job) =>
      readJobLog(client, job).catch((error: Error) => {
        journal.warnings.add(error.message);
        return null;
      }),
    file: ({ branch, path }) => reader.read(selectFile(branch, path)),
    openPulls: () => readOpenPulls(reader),
    pullCalls: () => {
      const from = ledgerStart(snapshot.orders.order, session.now());
      const { config } = observer;
      return readPullCalls(reader, {
        from,
        changedSince: session.memory.listenedAt ?? from,
        config,
        identities: snapshot.identities,
      });
    },
    assigned: (login) => reader.read(selectAssigned(login)),
    created: (since) => readCreated(reader, since, snapshot.identities),
    lessons: () => reader.read(selectLessons(observer.config.labels.done, observer.trust)),
    ...indexLoaders(observer),
    ...engineLoaders(observer),
  };
}

function indexLoaders(observer: Observer): Pick<Loaders, 'backlog' | 'ledger' | 'calls'> {
  const { session, snapshot } = observer;
  const { index, github } = session;
  const { name, databaseId } = snapshot.repository;
  let refreshed: Promise<BacklogIndex> | undefined;
  const refresh = async (): Promise<BacklogIndex> =>
    refreshBacklog(github.reader, name, session.now(), index.backlog ?? (await index.cached(databaseId))?.backlog);
  let listing: Promise<RecordIndex> | undefined;
  const comments = async (): Promise<RecordIndex> => {
    listing ??= readRecords(github.client, {
      from: ledgerStart(snapshot.orders.order, session.now()),
      now: session.now(),
      trust: observer.trust,
      trigger: observer.config.mention,
      known: index.records,
      cached: async () => (await index.cached(databaseId))?.records,
    });
    index.records = await listing;
    return index.records;
  };
  return {
    backlog: async (scope) => {
      refreshed ??= refresh();
      index.backlog = scope === 'all' ? await withClosedIssues(github.reader, name, await refreshed) : await refreshed;
      const entries = index.backlog.entries.filter(({ state }) => scope === 'all' || state === 'open');
      return new Map(entries.map((entry) => [entry.number, entry]));
    },
    calls: async () => (await comments()).calls,
    ledger: async () => {
      const listed = ledgerOf(await comments());
      if (snapshot.firstTick) github.writer.recall(pastWrites(listed));
      return withOwnWrites(listed, snapshot.earlierLedger);
    },
  };
}

/** The listing can be seconds behind what this run has written. */
function withOwnWrites(listed: Ledger, earlier: Ledger | undefined): Ledger {
  const ledger = new Map(earlier);
  for (const [number, record] of listed) ledger.set(number, newerRecord(ledger.get(number), record));
  return ledger;
}
