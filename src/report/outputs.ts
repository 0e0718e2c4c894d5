import type { Status } from '../model/plan.js';
import type { Decision, Report } from '../model/report.js';
import { toIso } from '../model/time.js';
import { type Ask, activeCount, asksOf, mergedOf } from './tally.js';

/** No output holds anyone's text, so a workflow may put them in a shell command as they are. */
export function outputsOf(report: Report): Record<string, string> {
  const done = report.dryRun ? [] : report.decisions;
  const numbers = (wanted: Decision['kind']): string =>
    JSON.stringify([...new Set(done.filter(({ kind }) => kind === wanted).map(({ number }) => number))]);
  return {
    state: report.state,
    active: String(activeCount(report)),
    queued: String(report.queue?.queued ?? 0),
    started: numbers('started'),
    merged: numbers('merged'),
    blocked: numbers('blocked'),
    'spent-usd': (report.spend?.orderUsd ?? report.shownUsd ?? 0).toFixed(2),
    'dashboard-url': report.dashboardUrl ?? '',
  };
}

/** For `JSON.stringify`. Nothing is cut, and what was not read is absent rather than empty. */
export function reportJson(report: Report): Record<string, unknown> {
  const { order, paused } = report.orders;
  return {
    at: toIso(report.at),
    repository: report.repository.name,
    dashboardUrl: report.dashboardUrl,
    dryRun: report.dryRun,
    ticks: report.ticks,
    state: report.state,
    paused,
    closed: report.closed,
    order: order && {
      ...order,
      startedAt: toIso(order.startedAt),
      bounds: { ...order.bounds, until: optionalIso(order.bounds.until) },
    },
    slots: report.slots,
    active: activeCount(report),
    spend: report.spend,
    decisions: report.decisions.map((decision) => ({ ...decision, at: toIso(decision.at) })),
    needsPerson: asksOf(report).map(lineJson),
    inFlight: report.statuses.map(statusJson),
    merged:
      report.ledger &&
      mergedOf(report).map(({ record: { item, title }, pull, at }) => ({ number: item, title, pull, at: toIso(at) })),
    queue: report.queue,
    troubles: Object.entries(report.troubles).map(([source, trouble]) => ({
      source,
      ...trouble,
      since: toIso(trouble.since),
      until: optionalIso(trouble.until),
    })),
    warnings: report.warnings,
    errors: report.errors,
  };
}

function lineJson({ number, title, reason, pull }: Ask): Record<string, unknown> {
  return { number, title, reason, pull };
}

function statusJson(status: Status): Record<string, unknown> {
  const { awaits, holdsSlot, dispatch, liveUsd } = status;
  const agent = dispatch && {
    stage: dispatch.stage,
    engine: dispatch.engine,
    model: dispatch.model,
    effort: dispatch.effort,
    url: dispatch.url,
    startedAt: toIso(dispatch.at),
    capUsd: dispatch.capUsd,
    liveUsd,
  };
  return { ...lineJson(status), awaits, holdsSlot, agent };
}

function optionalIso(time: number | undefined): string | undefined {
  return time === undefined ? undefined : toIso(time);
}
