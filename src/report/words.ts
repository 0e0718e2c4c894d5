/** Phrases that several pages share, as Markdown. */

import { clip } from '../model/clip.js';
import type { Line } from '../model/dashboard.js';
import { type Dispatch, hasEnded, isEstimated } from '../model/dispatch.js';
import { formatUsd, usdOf } from '../model/ledger.js';
import type { Bounds } from '../model/order.js';
import type { ItemRecord } from '../model/record.js';
import { counted } from '../model/text/compose.js';
import { formatTime } from '../model/time.js';
import { joined, type Part } from './layout.js';
import { issueLink, plain } from './text.js';

export const MAX_TITLE_CHARS = 80;
export const MAX_REASON_CHARS = 400;
const MAX_NAME_CHARS = 60;
export const ESTIMATE_MARK = '≈';
export const ESTIMATE_NOTE = `${ESTIMATE_MARK} marks an estimate.`;

export function cost(usd: number, estimated: boolean): string {
  return `${estimated ? ESTIMATE_MARK : ''}${formatUsd(usd)}`;
}

/** Empty until a run has ended. */
export function recordCost({ dispatches }: ItemRecord): string {
  const ended = dispatches.filter(hasEnded);
  const estimated = ended.some(({ end }) => isEstimated(end));
  return ended.length > 0 ? cost(usdOf(ended), estimated) : '';
}

/** A login, a model, an effort or a label. */
export function name(text: string): string {
  return plain(clip(text, MAX_NAME_CHARS));
}

export function modelOf(
  { engine, model, effort }: Pick<Dispatch, 'engine' | 'model' | 'effort'>,
  separator = ' · ',
): string {
  return joined(separator, engine, name(model), effort && name(effort));
}

/** A sentence that ends with the order's bounds, if it has any. */
export function withBounds(opening: string, { slots, until, budgetUsd, maxMerges, onlyLabel }: Bounds): string {
  const bounds = joined(
    ', ',
    slots !== undefined && counted(slots, 'slot'),
    until !== undefined && `until ${formatTime(until)}`,
    budgetUsd !== undefined && `at most ${formatUsd(budgetUsd)}`,
    maxMerges !== undefined && `at most ${counted(maxMerges, 'merge')}`,
    onlyLabel !== undefined && `only issues labelled “${name(onlyLabel)}”`,
  );
  return `${joined(': ', opening, bounds)}.`;
}

export function sentence(repositoryUrl: string, text: string): string {
  return plain(clip(text, MAX_REASON_CHARS), repositoryUrl);
}

/** A list's row: the issue, then its reason and each detail on a line of its own. */
export function issueRow(repositoryUrl: string, { number, title, reason }: Line, ...details: Part[]): string {
  const heading = plain(clip(title, MAX_TITLE_CHARS));
  return joined(
    '<br>',
    joined(' ', issueLink(repositoryUrl, number), heading && `<b>${heading}</b>`),
    sentence(repositoryUrl, reason),
    ...details,
  );
}
