import { formatUsd } from '../model/ledger.js';
import { orderBudgetUsd } from '../model/order.js';
import type { Report } from '../model/report.js';
import { bar, joined, section } from './layout.js';
import { mergedOf } from './tally.js';
import { cost, ESTIMATE_NOTE } from './words.js';

export function spendSection(report: Report): string {
  const { spend, config } = report;
  if (!spend) return '';
  const { orderUsd, dayUsd, reservedUsd, estimated } = spend;
  const against = (period: string, usd: number, shown: string, boundUsd: number | undefined): string =>
    boundUsd === undefined
      ? `${period}: **${shown}**, with no budget set`
      : `${period}: **${shown}** of ${formatUsd(boundUsd)}<br>${bar(usd, reservedUsd, boundUsd)}`;
  const legend = joined(
    '<br>',
    reservedUsd > 0 && `${formatUsd(reservedUsd)} more is reserved for work in flight (shaded).`,
    estimated && ESTIMATE_NOTE,
  );
  return section(
    'Progress and spend',
    progress(report),
    against('This order', orderUsd, cost(orderUsd, estimated), orderBudgetUsd(report.orders, report.config)),
    against('Last 24 hours', dayUsd, formatUsd(dayUsd), config.budget.perDayUsd),
    legend,
  );
}

/** Against the order's bound on merges or, without one, against all the work in sight. */
function progress(report: Report): string {
  const { orders, statuses, queue } = report;
  const merged = mergedOf(report).length;
  const inSight = queue && merged + statuses.length + queue.queued + queue.held;
  const whole = orders.order?.bounds.maxMerges ?? inSight;
  return whole ? `Merged: **${merged}** of ${whole}<br>${bar(merged, statuses.length, whole)}` : '';
}
