/** The shapes that pages are built from. Whatever they are given is Markdown already. */

const MAX_BODY_CHARS = 65_536;
const UNFOLDED_ROWS = 5;
const BAR_CELLS = 24;

/** A piece of a page, or what a condition leaves in its place. */
export type Part = string | false | undefined;

export function joined(separator: string, ...parts: Part[]): string {
  return parts.filter(Boolean).join(separator);
}

export function blocks(...parts: Part[]): string {
  return joined('\n\n', ...parts);
}

/** Nothing at all when there is nothing to put under the heading. */
export function section(heading: string, ...parts: Part[]): string {
  const body = blocks(...parts);
  return body && blocks(`### ${heading}`, body);
}

export function bullets(rows: readonly Part[]): string {
  return joined('\n', ...rows.map((row) => row && `- ${row}`));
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
  return `\`${'█'
    .repeat(cells(used))
    .padEnd(cells(used + pending), '▒')
    .padEnd(BAR_CELLS, '░')}\``;
}

/** Draws with half as many rows each time until the result fits, so that a page is never cut in mid-markup. */
export function shrunk<T>(rows: number, draw: (rows: number) => T, fits: (drawn: T) => boolean): T {
  const drawn = draw(rows);
  return rows === 0 || fits(drawn) ? drawn : shrunk(Math.floor(rows / 2), draw, fits);
}

/** Whether GitHub takes this as the body of an issue or a comment. */
export function fitsBody(body: string): boolean {
  return body.length < MAX_BODY_CHARS;
}
