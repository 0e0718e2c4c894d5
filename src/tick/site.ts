import { parseConfig } from '../config/parse.js';
import type { Trust } from '../github/comments.js';
import { type CommandLog, readCommandLog } from '../github/dashboard.js';
import { LabelIds, selectLabels } from '../github/labels.js';
import { hasWriteAccess, selectFile, selectRepository, selectViewer } from '../github/repository.js';
import type { Actor } from '../model/actor.js';
import { CONFIG_PATH, type Config } from '../model/config.js';
import { foldCommands, type Orders } from '../model/order.js';
import type { Repository } from '../model/snapshot.js';
import type { Session } from './session.js';

/** The repository and its command log: all that a command needs, and nothing that a bad config can spoil. */
export interface Site extends CommandLog {
  repository: Repository;
  viewer: Actor;
  labelIds: LabelIds;
}

export async function readSite(session: Session): Promise<Site> {
  const { reader } = session.github;
  const asked = reader.read(selectViewer);
  const [viewer, repository, labels, log] = await Promise.all([
    asked,
    reader.read(selectRepository),
    reader.read(selectLabels),
    readLog(session, asked),
  ]);
  return { ...log, repository, viewer, labelIds: new LabelIds(session.github, repository.id, labels) };
}

export async function readLog(session: Session, viewer: Promise<Actor>): Promise<CommandLog> {
  const { github, memory } = session;
  const isWriter = (login: string): Promise<boolean> => hasWriteAccess(github.client, login);
  const log = await readCommandLog(github.reader, { viewer, isWriter, known: memory.dashboard });
  memory.dashboard = log.dashboard?.number;
  return log;
}

export function trustOf({ identities, repository }: { identities: readonly Actor[]; repository: Repository }): Trust {
  return { identities, repositoryId: repository.databaseId };
}

/** Without its dashboard the pool cannot know its order, so it does as it would under `pause`. */
export function ordersOf({ memory }: Session, { dashboard, commands }: CommandLog): Orders {
  const orders = foldCommands([...commands, ...memory.rehearsed]);
  if (dashboard?.open || memory.rehearsed.length > 0) return orders;
  const paused = dashboard
    ? `The dashboard #${dashboard.number} was closed, so nothing starts or merges. Reopen it, or run "resume".`
    : 'There is no dashboard issue, so nothing starts or merges. Run "start", which opens one.';
  return { ...orders, paused };
}

/** Read afresh at each tick, so that an edit takes effect at once. */
export async function readConfig({ settings, github, memory }: Session): Promise<Config> {
  const text = settings.config ?? (await github.reader.read(selectFile('HEAD', CONFIG_PATH))) ?? '';
  if (memory.config?.text !== text) {
    memory.config = {
      text,
      value: parseConfig(text, settings.config === undefined ? CONFIG_PATH : 'the "config" input'),
    };
  }
  return memory.config.value;
}
