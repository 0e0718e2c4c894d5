import { randomUUID } from 'node:crypto';
import { isFault } from '../github/errors.js';
import { addComment, createIssue, plain } from '../github/mutations.js';
import { isAmong } from '../model/actor.js';
import type { Dashboard } from '../model/dashboard.js';
import { DASHBOARD_LABEL } from '../model/labels.js';
import { type Bounds, type Command, foldCommands, type Orders } from '../model/order.js';
import { backoffMs, withRetries } from '../net/transport.js';
import { renderCommand } from '../report/command-comment.js';
import { DASHBOARD_TITLE, emptyDashboard, withIdentities } from '../report/dashboard.js';
import type { Session } from './session.js';
import { readSite, type Site } from './site.js';

export type CommandName = Exclude<Command['action'], 'end'>;

/** GitHub refuses an issue's comments after 2,500, and a `stop` must always have room. */
const ROOMY_COMMENTS = 2000;

export function commandOf(session: Session, action: CommandName, bounds: Bounds): Command {
  const issued = { id: randomUUID(), at: session.now(), by: session.settings.actor };
  return action === 'start' ? { action, ...issued, bounds } : { action, ...issued };
}

/** Appends a command to the dashboard's log, and answers with what the log then adds up to. */
export function storeCommand(session: Session, command: Command): Promise<Orders> {
  let due = [command];
  // The command has an id, so posting it again after a lost reply does no harm.
  return withRetries(
    session.settings.transport,
    async () => {
      const site = await readSite(session);
      // Without an open dashboard the pool is paused. A `stop` opens one, and must not thereby let merges go on.
      if (command.action === 'stop' && !site.dashboard?.open)
        due = [{ ...command, action: 'pause', id: `${command.id}-pause` }, command];
      const missing = due.filter(({ id }) => !site.commands.some((stored) => stored.id === id));
      if (missing.length > 0) {
        const dashboardId = await dashboardFor(session, site);
        for (const one of missing) await session.github.writer.write(addComment(dashboardId, renderCommand(one)));
      }
      return foldCommands([...site.commands, ...missing]);
    },
    (error, attempt) => (isFault(error, 'outage', 'rate') ? backoffMs(attempt) : undefined),
  );
}

export function isCrowded({ commentCount }: Dashboard): boolean {
  return commentCount >= ROOMY_COMMENTS;
}

/** The id of a dashboard that is open, has room, and vouches for this token. */
export async function dashboardFor(session: Session, site: Site): Promise<string> {
  const { dashboard, identities, repository, viewer } = site;
  const { writer } = session.github;
  if (!dashboard || isCrowded(dashboard)) {
    const labelIds = await site.labelIds.of([DASHBOARD_LABEL]);
    const body = emptyDashboard(identities, session.now());
    const created = await writer.write(
      createIssue({ repositoryId: repository.id, title: DASHBOARD_TITLE, body, labelIds }),
    );
    session.memory.dashboard = created.number;
    if (dashboard?.open) await writer.write(plain('closeIssue', { issueId: dashboard.id }));
    return created.id;
  }
  if (!dashboard.open) await writer.write(plain('reopenIssue', { issueId: dashboard.id }));
  if (!isAmong(viewer, dashboard.memo?.identities ?? [])) {
    await writer.write(
      plain('updateIssue', { id: dashboard.id, body: withIdentities(dashboard.memo, identities, session.now()) }),
    );
  }
  return dashboard.id;
}
