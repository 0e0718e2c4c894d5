import type { Plan } from '../model/plan.js';
import type { Report } from '../model/report.js';
import type { Observer } from './observer.js';

export function reportOf({ session, snapshot, config, journal }: Observer, plan: Plan, dryRun: boolean): Report {
  const { repository, dashboard, orders } = snapshot;
  const { workflow } = session.settings;
  const { state, slots, closed, statuses, ledger, spend, troubles } = plan;
  return {
    repository,
    config,
    orders,
    dryRun,
    state,
    slots,
    closed,
    statuses,
    ledger,
    spend,
    troubles,
    at: session.now(),
    dashboardUrl: dashboard?.url,
    workflowUrl: workflow && `${repository.url}/actions/workflows/${encodeURIComponent(workflow.file)}`,
    ticks: 1,
    shownUsd: dashboard?.memo?.spentUsd,
    queue: plan.queue ?? dashboard?.memo?.queue,
    decisions: journal.decisions,
    warnings: [...new Set([...plan.warnings, ...journal.warnings])],
    errors: [...new Set([...plan.errors, ...journal.errors])],
  };
}
