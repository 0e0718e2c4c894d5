import { addComment, plain } from '../github/mutations.js';
import type { Notice } from '../model/notice.js';
import { applyCommand, type Command } from '../model/order.js';
import type { Report } from '../model/report.js';
import { isPassing } from '../model/trouble.js';
import { renderCommand } from '../report/command-comment.js';
import { renderDashboard } from '../report/dashboard.js';
import { renderNotice } from '../report/notice-comment.js';
import { dashboardFor, isCrowded } from './commands.js';
import type { Observer } from './observer.js';
import { readSite } from './site.js';
import { mirrorOrder } from './variables.js';

/** Tells the dashboard what has changed: the order's end, new troubles, and the page itself. */
export async function publish(observer: Observer, before: Report, end: string | undefined): Promise<void> {
  const { snapshot, session, journal, config } = observer;
  const { dashboard, identities, orders, viewer } = snapshot;
  // Without the records, the page would lose what the last order merged and spent.
  if (!dashboard || !before.ledger || snapshot.shard.index !== 1) return;
  const ending: Command | undefined =
    orders.order && end !== undefined
      ? {
          action: 'end',
          id: `end-${orders.order.id}`,
          order: orders.order.id,
          reason: end,
          at: before.at,
          by: viewer.login,
        }
      : undefined;
  const report = { ...before, orders: ending ? applyCommand(orders, ending) : orders };
  const page = renderDashboard(report, identities);
  const notices = troubleNotices(report).filter(({ key }) => !dashboard.notices.includes(key));

  const comments = [
    ...(ending ? [renderCommand(ending, report)] : []),
    ...notices.map((notice) => renderNotice(notice)),
  ];
  // A closed dashboard stays as it is: opening another would lift the pause that closing it means.
  const moves = comments.length > 0 && dashboard.open && isCrowded(dashboard);
  const id = moves ? await dashboardFor(session, await readSite(session)) : dashboard.id;

  const { writer } = session.github;
  const writes = [
    ...comments.map((body) => addComment(id, body)),
    ...(!moves && page.digest === dashboard.memo?.digest ? [] : [plain('updateIssue', { id, body: page.body })]),
  ];
  await Promise.all(writes.map((write) => writer.write(write).catch((error: unknown) => journal.fail(error))));
  snapshot.orders = report.orders;
  if (ending) for (const warning of await mirrorOrder(session, config, report.orders)) journal.warnings.add(warning);
}

function troubleNotices({ troubles, orders: { order } }: Report): Notice[] {
  return Object.entries(troubles).flatMap(([source, { kind, message, since, until }]): Notice | never[] => {
    // What comes and goes by itself is told only once it has lasted, and once in an order.
    if (isPassing(kind) && until === undefined) return [];
    const key = `${source}:${kind}:${isPassing(kind) ? order?.id : since}`;
    const next = 'The pool goes on by itself once the cause is gone. "resume" makes it try at once.';
    return { key, on: 'issue', what: message, next, tell: order?.startedBy };
  });
}
