/** The shapes that pages are built from. Whatever they are given is Markdown already. */

import { MAX_POSTED_CHARS } from '../model/text/body.js';
import { blocks, bullets, type Part } from '../model/text/compose.js';

export { blocks, bullets, joined, type Part } from '../model/text/compose.js';

const UNFOLDED_ROWS = 5;
const BAR_CELLS = 24;

/** Nothing at all when there is nothing to put under the heading. */
export function section(heading: string, ...parts: Part[]): string {
  const body = blocks(...parts);
  return body && blocks(`### ${heading}`, body);
}

export function folded(summary: string, body: string): string {
  return blocks(`<details><summary>${summary}</summary>`, body, '</details>');
}

export interface ListOptions {
  /** The most rows to write. The rest are only counted. */
  rows: number;
  /** The rows that show without a tap. */
  unfolded?: number;
  /** How many there are in all, where the items are only the first of them. */
  total?: number;
}

export function list<T>(items: readonly T[], row: (item: T) => string, options: ListOptions): string {
  const { rows, unfolded = UNFOLDED_ROWS, total = items.length } = options;
  const written = items.slice(0, rows).map(row);
  const omitted = total > written.length && `${total - written.length} not shown.`;
  // A fold takes a row itself, so it has to hide more than one.
  if (written.length <= unfolded + 1) return blocks(bullets(written), omitted);
  return blocks(
    bullets(written.slice(0, unfolded)),
    folded(`${total - unfolded} more`, blocks(bullets(written.slice(unfolded)), omitted)),
  );
}

export function table(head: readonly string[], rows: readonly string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Solid for what is used, shaded for what is under way. */
export function bar(used: number, pending: number, whole: number): string {
  const cells = (amount: number): number => Math.min(BAR_CELLS, Math.round((BAR_CELLS * amount) / whole));
  const solid = '█'.repeat(cells(used));
  const drawn = solid.padEnd(cells(used + pending), '▒').padEnd(BAR_CELLS, '░');
  return `\`${drawn}\``;
}

/** Draws with half as many rows each time until the result fits, so that a page is never cut in mid-markup. */
export function shrunk<T>(rows: number, draw: (rows: number) => T, fits: (drawn: T) => boolean): T {
  const drawn = draw(rows);
  return rows === 0 || fits(drawn) ? drawn : shrunk(Math.floor(rows / 2), draw, fits);
}

/** Whether GitHub takes this as the body of an issue or a comment. */
export function fitsBody(body: string): boolean {
  return body.length < MAX_POSTED_CHARS;
}
