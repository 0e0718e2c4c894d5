import type { Item } from '../model/issue.js';
import { hasLabel } from '../model/labels.js';
import type { Report } from '../model/report.js';
import { joined } from './layout.js';

/** Where one issue stands, and why. */
export interface Why {
  number: number;
  title?: string;
  state: 'missing' | 'in-flight' | 'starting' | 'queued' | 'held' | 'blocked' | 'closed' | 'not-labelled';
  reason: string;
  /** In the queue, from 1. */
  position?: number;
  pull?: number;
  agentUrl?: string;
}

type Verdict = Omit<Why, 'number' | 'title'>;

/** `report` is of a dry tick that was asked about this issue. */
export function explain(number: number, item: Item | null, report: Report): Why {
  if (!item || item.pull) {
    const reason = `${report.repository.name} has no such issue. It may be a pull request, or have been deleted or moved.`;
    return { number, state: 'missing', reason };
  }
  return { number, title: item.title, ...(inFlight(item, report) ?? inQueue(item, report) ?? outside(item, report)) };
}

function inFlight({ number }: Item, { decisions, statuses }: Report): Verdict | undefined {
  const decision = decisions.find((one) => one.number === number);
  if (decision?.kind === 'started')
    return { state: 'starting', reason: 'A slot is free, and the next tick starts it.' };
  const status = statuses.find((one) => one.number === number);
  if (decision) {
    return { state: 'in-flight', reason: `The next tick would record: ${decision.reason}`, pull: status?.pull };
  }
  return status && { state: 'in-flight', reason: status.reason, pull: status.pull, agentUrl: status.dispatch?.url };
}

function inQueue({ number }: Item, { queue, closed, state }: Report): Verdict | undefined {
  const index = queue?.next.findIndex((one) => one.number === number) ?? -1;
  if (!queue || index < 0) return undefined;
  const position = index + 1;
  const place = `It is number ${position} of ${queue.queued} in the queue (${queue.next[index]?.reason}).`;
  const obstacle = closed ?? (state === 'running' && 'It waits for a slot.');
  return { state: 'queued', position, reason: joined(' ', place, obstacle) };
}

function outside({ number, state, labels, stored }: Item, { config, queue }: Report): Verdict {
  const record = stored?.value;
  const { ready, blocked, new: fresh } = config.labels;
  const pull = record?.pull;
  if (state !== 'open') {
    const merged = record?.phase === 'done' && pull !== undefined && `Pull request #${pull} was merged.`;
    const how = state === 'completed' ? 'completed' : 'not planned or a duplicate';
    return { state: 'closed', reason: joined(' ', `It was closed as ${how}.`, merged), pull };
  }
  if (hasLabel(labels, blocked)) {
    const cause = (record?.phase === 'blocked' && record.needs) || `It has the label "${blocked}".`;
    return { state: 'blocked', reason: `${cause} To queue it, replace "${blocked}" with "${ready}".`, pull };
  }
  if (record?.phase === 'asking' && record.needs) return { state: 'held', reason: record.needs };
  if (record?.phase === 'decomposed') {
    return { state: 'held', reason: record.needs ?? 'It was split up, and closes after its last child.' };
  }
  const wait = queue?.waits.find((one) => one.number === number);
  if (wait) return { state: 'held', reason: wait.reason, pull };
  if (hasLabel(labels, ready)) return { state: 'held', reason: 'It is ready, but its place could not be read.' };
  if (hasLabel(labels, fresh)) return { state: 'held', reason: 'It waits to be classified.' };
  return {
    state: 'not-labelled',
    reason: `Label it "${ready}" to have it implemented, or "${fresh}" to have it judged.`,
  };
}
