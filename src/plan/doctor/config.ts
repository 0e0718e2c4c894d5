import { admissionUsd, type Config } from '../../model/config.js';
import { hasLabel, LABEL_PRESETS } from '../../model/labels.js';
import { formatUsd } from '../../model/ledger.js';
import { type Bounds, isOpen } from '../../model/order.js';
import type { Report } from '../../model/report.js';
import type { Setup } from '../../model/setup.js';
import { error, type Found, warning } from './diagnosis.js';

export function checkConfig({ configFault }: Setup): Found[] {
  return [configFault !== undefined && error(configFault, 'Mend those lines. Until then nothing starts or merges.')];
}

/** An issue is admitted only if its implementation's and its review's caps fit in every budget. */
export function checkCaps({ report }: Setup): Found[] {
  const { budget, maxOpenPrs } = report.config;
  const neededUsd = admissionUsd(report.config);
  const { budgetUsd } = boundsOf(report);
  const budgets = {
    'budget.per-issue-usd': budget.perIssueUsd,
    'budget.per-day-usd': budget.perDayUsd,
    ...(budgetUsd === undefined ? { 'budget.per-order-usd': budget.perOrderUsd } : { 'budget-usd': budgetUsd }),
  };
  return [
    ...Object.entries(budgets).map(
      ([key, capUsd]) =>
        capUsd !== undefined &&
        cents(capUsd) < cents(neededUsd) &&
        error(
          `"${key}" is ${formatUsd(capUsd)}, but an issue must reserve ${formatUsd(neededUsd)}, so none can start.`,
          'Raise it, or lower "budget-usd" of the implement and review stages.',
        ),
    ),
    maxOpenPrs !== undefined &&
      maxOpenPrs < report.slots &&
      warning(
        `"max-open-prs" is ${maxOpenPrs}, so the ${report.slots} slots never fill.`,
        'Raise it, or lower the slots.',
      ),
  ];
}

/** The labels that `checkLabels` needs to know about. */
export function labelsToFind(report: Report): string[] {
  const presets = Object.values(LABEL_PRESETS).map(({ ready }) => ready);
  return [...new Set([...entryLabels(report.config), ...presets, boundsOf(report).onlyLabel ?? []].flat())];
}

export function checkLabels({ report, labels }: Setup): Found[] {
  const { config } = report;
  const { onlyLabel } = boundsOf(report);
  const [preset] = Object.entries(LABEL_PRESETS).find(([, { ready }]) => labels.get(ready)) ?? [];
  return [
    entryLabels(config).every((label) => labels.get(label) === false) &&
      warning(
        `The repository has no label "${config.labels.ready}" or "${config.labels.new}", so no issue can enter.`,
        preset
          ? `It has the ready label of the preset "${preset}". Set "labels: { preset: ${preset} }".`
          : `Create "${config.labels.ready}", and put it on the issues that may be implemented.`,
      ),
    onlyLabel !== undefined &&
      labels.get(onlyLabel) === false &&
      warning(
        `The order takes only issues labelled "${onlyLabel}", and there is no such label.`,
        'Run "start" again with the right "only-label".',
      ),
    hasLabel(config.humanLabels, config.labels.ready) &&
      error(
        `"${config.labels.ready}" is among "human-labels", so every ready issue waits for a person.`,
        'Take it out of "human-labels".',
      ),
  ];
}

function entryLabels({ labels }: Config): string[] {
  return [labels.ready, labels.new];
}

/** The bounds of an order that is over say nothing about the next. */
function boundsOf({ orders: { order } }: Report): Bounds {
  return order && isOpen(order) ? order.bounds : {};
}

function cents(usd: number): number {
  return Math.round(usd * 100);
}
