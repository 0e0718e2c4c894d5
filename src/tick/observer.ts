import type { Engines } from '../engines/engines.js';
import { type Activity, selectActivity } from '../github/calls.js';
import type { Trust } from '../github/comments.js';
import { type IssueNode, selectIssue, toItem } from '../github/items.js';
import type { LabelIds } from '../github/labels.js';
import { type Labelled, readLabelled } from '../github/repository.js';
import { readWork } from '../github/work.js';
import type { Config } from '../model/config.js';
import type { FactKind, Need, QueryOf, ValueOf } from '../model/facts.js';
import { type Item, textHash } from '../model/issue.js';
import { flightLabels, hasLabel, LABEL_PRESETS, type LabelNames } from '../model/labels.js';
import { ledgerStart } from '../model/ledger.js';
import type { ItemRecord } from '../model/record.js';
import { ONLY_SHARD, type Snapshot } from '../model/snapshot.js';
import { EngineHealth } from './engine-health.js';
import type { Journal } from './journal.js';
import { createLoaders, type Loaders } from './loaders.js';
import type { Session } from './session.js';
import { ordersOf, readConfig, readLog, readSite, trustOf } from './site.js';

/** One tick's view of the world. It begins with what every tick needs, and reads the rest as the plan asks for it. */
export class Observer {
  readonly engines: Engines;
  readonly health: EngineHealth;
  private readonly loaders: Loaders;
  /** When each item was last read. */
  readonly seenAt = new Map<number, number>();

  private constructor(
    readonly session: Session,
    readonly journal: Journal,
    readonly snapshot: Snapshot,
    readonly config: Config,
    readonly labelIds: LabelIds,
  ) {
    this.engines = session.engines(snapshot.repository);
    this.health = new EngineHealth(snapshot, journal, () => session.now());
    this.loaders = createLoaders(this);
  }

  /** One request, when the run has ticked before and no issue has entered the flight behind its back. */
  static async open(session: Session, journal: Journal, standIn?: Config): Promise<Observer> {
    const { memory, github } = session;
    // The labels to look for depend on the config, which is not here yet.
    const presets = memory.config ? [memory.config.value.labels] : Object.values(LABEL_PRESETS);
    const guess = presets.flatMap(watchedLabels);
    const remembered = memory.active.map((number) => ({ number, node: github.reader.read(selectIssue(number)) }));
    const gated = readAtTheGate(session);
    const [site, config, guessed, activity] = await Promise.all([
      readSite(session),
      standIn ?? readConfig(session),
      readLabelled(github.reader, [...new Set(guess)]),
      readActivity(session, journal, presets),
      Promise.allSettled(remembered.map(({ node }) => node)),
    ]);
    const { repository, viewer, identities, dashboard, labelIds } = site;
    memory.identities = identities;
    const orders = ordersOf(session, site);
    const { shard = ONLY_SHARD } = session.settings;
    const listenedAt = memory.listenedAt ?? ledgerStart(orders.order, session.now());
    const known = shard.index === 1 ? dashboard?.memo?.troubles : memory.troubles;
    const troubles = Object.entries(known ?? {}).filter(([, { since }]) => since >= orders.urgedAt);
    const snapshot: Snapshot = {
      repository,
      viewer,
      identities,
      dashboard,
      orders,
      troubles: Object.fromEntries(troubles),
      facts: memory.nextFacts(session.now()),
      inProgress: new Set(),
      earlierLedger: memory.ledger,
      holds: memory.holds,
      firstTick: memory.ledger === undefined,
      shard,
      stirred: Math.max(activity.issues, activity.pulls) >= listenedAt,
      pullsStirred: activity.openPulls >= listenedAt,
      lastDoneAt: presets.some(({ done }) => done === config.labels.done) ? activity.done : activity.issues,
      spoiled: new Set(),
      faulted: new Set(),
    };
    snapshot.facts.forget('engine', (engine) => engine in snapshot.troubles);
    const observer = new Observer(session, journal, snapshot, config, labelIds);
    await Promise.all(remembered.map(({ number, node }) => observer.store('item', number, observer.item(node))));
    await observer.keepUnchanged(gated);
    const guessedRight = watchedLabels(config.labels).every((label) => hasLabel(guess, label));
    await observer.follow(guessedRight ? guessed : await readLabelled(github.reader, watchedLabels(config.labels)));
    return observer;
  }

  get trust(): Trust {
    return trustOf(this.snapshot);
  }

  /** Reads them side by side. One that fails stays unknown, and makes the run red. */
  async load(needs: readonly Need[]): Promise<void> {
    await Promise.all(needs.map(({ kind, query }) => this.loadOne(kind, query)));
  }

  async item(node: Promise<IssueNode | null>): Promise<Item | null> {
    const item = await toItem(this.session.github.reader, await node, this.trust);
    if (!item) return null;
    this.seenAt.set(item.number, this.session.now());
    // The edits that were read earlier do not say who wrote a newer text.
    const before = this.snapshot.facts.value('item', item.number);
    if (before && textHash(before) !== textHash(item))
      this.snapshot.facts.forget('detail', (one) => one === item.number);
    return item;
  }

  /** The order and the flight once more, for a plan that is about to start or merge something. */
  async recheck(): Promise<true> {
    const { session, snapshot } = this;
    const [log, labelled] = await Promise.all([
      readLog(session, Promise.resolve(snapshot.viewer)),
      readLabelled(session.github.reader, watchedLabels(this.config.labels)),
    ]);
    Object.assign(snapshot, { orders: ordersOf(session, log), dashboard: log.dashboard, identities: log.identities });
    await this.follow(labelled);
    return true;
  }

  async store<K extends FactKind>(kind: K, query: QueryOf<K>, value: Promise<ValueOf<K>>): Promise<void> {
    try {
      this.snapshot.facts.set(kind, query, await value);
    } catch (error) {
      this.snapshot.facts.fail(kind, query);
      if (!this.health.explains(kind, query, error)) this.journal.fail(error);
    }
  }

  loadOne<K extends FactKind>(kind: K, query: QueryOf<K>): Promise<void> {
    return this.store(kind, query, this.loaders[kind](query));
  }

  /** Where a record has moved on, an agent may have pushed after the read. That, like a failure, is read again. */
  private async keepUnchanged(gated: Promise<PromiseSettledResult<Gated>[]>): Promise<void> {
    const { facts } = this.snapshot;
    for (const outcome of await gated) {
      if (outcome.status === 'rejected') continue;
      const { record, query, work } = outcome.value;
      if (facts.value('item', record.item)?.stored?.value.revision === record.revision) facts.set('work', query, work);
    }
  }

  /** Reads the labelled issues that are new to this run, or have changed since it read them. */
  private async follow({ open, closed }: Labelled): Promise<void> {
    const { facts } = this.snapshot;
    this.snapshot.inProgress = new Set(open.map(({ number }) => number));
    const changed = [...open, ...closed].filter(({ number, updatedAt }) => {
      const readAt = facts.value('item', number)?.updatedAt ?? this.session.memory.idle.get(number);
      return readAt === undefined ? !facts.tried('item', number) : updatedAt > readAt;
    });
    // What was read of their work is older than they now are: a merge would look like an issue that a person closed.
    const branches = changed.map(({ number }) => facts.value('item', number)?.stored?.value.branch);
    facts.forget('work', ({ branch }) => branches.includes(branch));
    await Promise.all(changed.map(({ number }) => this.loadOne('item', number)));
  }
}

interface Gated {
  record: ItemRecord;
  query: QueryOf<'work'>;
  work: ValueOf<'work'>;
}

/** The plan is sure to ask for these pull requests, so they share the tick's first request. */
function readAtTheGate({ memory, github, isOwnWorkflow }: Session): Promise<PromiseSettledResult<Gated>[]> {
  const viewpoint = { identities: memory.identities, isOwnWorkflow };
  const reads = memory.atTheGate().flatMap((record) => {
    const { branch, base } = record;
    if (branch === undefined) return [];
    return readWork(github.reader, branch, base, viewpoint).then((work) => ({ record, query: { branch, base }, work }));
  });
  return Promise.allSettled(reads);
}

/** It only saves reads, so a tick that cannot have it takes everything to have just changed. */
function readActivity(session: Session, journal: Journal, presets: LabelNames[]): Promise<Activity> {
  return session.github.reader.read(selectActivity(presets.map(({ done }) => done))).catch((error: unknown) => {
    journal.fail(error);
    const now = session.now();
    return { issues: now, done: now, pulls: now, openPulls: now };
  });
}

function watchedLabels(labels: LabelNames): string[] {
  return [...flightLabels(labels), labels.decomposed];
}
