import { clip } from '../model/clip.js';
import { formatUsd } from '../model/ledger.js';
import { writeMarker } from '../model/marker.js';
import { COMMAND, type Command, orderBudgetUsd } from '../model/order.js';
import type { Report } from '../model/report.js';
import { blocks, bullets, joined } from './layout.js';
import { asksOf, mergedOf } from './tally.js';
import { mention, plain } from './text.js';
import { cost, MAX_REASON_CHARS, name, withBounds } from './words.js';

const MAX_NAMED_ISSUES = 20;

export function renderCommand(command: Command, report?: Report): string {
  return blocks(writeMarker(COMMAND, command), wordsFor(command, report));
}

function wordsFor(command: Command, report: Report | undefined): string {
  const by = name(command.by);
  switch (command.action) {
    case 'start':
      return withBounds(`**Started** by ${by}`, command.bounds);
    case 'stop':
      return `**Stopped** by ${by}: no new issue starts, and those in flight go on to merge.`;
    case 'pause':
      return `**Paused** by ${by}: nothing starts or merges until \`resume\`.`;
    case 'resume':
      return `**Resumed** by ${by}.`;
    case 'end': {
      const ended = `**The order has ended.** ${plain(clip(command.reason, MAX_REASON_CHARS))}`;
      const order = report?.orders.order;
      if (!report || order?.id !== command.order) return ended;
      return blocks(`${mention(order.startedBy)} ${ended}`, results(report));
    }
  }
}

/** What was not read is left out, and never told as zero. */
function results(report: Report): string {
  const { ledger, spend, queue } = report;
  const budgetUsd = orderBudgetUsd(report.orders, report.config);
  const asks = asksOf(report).map(({ number }) => number);
  return bullets([
    ledger && `**Merged:** ${issues(mergedOf(report).map(({ record }) => record.item))}`,
    spend &&
      joined(
        ' of ',
        `**Spent:** ${cost(spend.orderUsd, spend.estimated)}`,
        budgetUsd !== undefined && formatUsd(budgetUsd),
      ),
    asks.length > 0 && `**Needs a person:** ${issues(asks)}`,
    queue && `**Left:** ${queue.queued} queued, ${queue.held} waiting`,
  ]);
}

function issues(numbers: readonly number[]): string {
  if (numbers.length === 0) return 'none';
  const named = numbers.slice(0, MAX_NAMED_ISSUES).map((number) => `#${number}`);
  return `${numbers.length} (${joined(', ', ...named, numbers.length > named.length && '…')})`;
}
