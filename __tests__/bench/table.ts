/** A cell that has a target says whether it was missed. */
export type Cell = string | number | { text: string; missed: boolean };

export interface Table {
  head: string[];
  rows: Cell[][];
}

export function atMost(value: number, target: number | undefined, digits = 0): Cell {
  return judged(value.toFixed(digits), target === undefined ? undefined : `≤ ${target}`, value <= (target ?? value));
}

export function exactly(value: number, target: number): Cell {
  return judged(String(value), `= ${target}`, value === target);
}

function judged(figure: string, target: string | undefined, met: boolean): Cell {
  return target ? { text: `${figure} (${target}${met ? '' : ', **missed**'})`, missed: !met } : figure;
}

export function misses({ rows }: Table): number {
  return rows.flat().filter((cell) => typeof cell === 'object' && cell.missed).length;
}

export function markdown({ head, rows }: Table): string {
  const texts = [head, ...rows].map((row) => row.map((cell) => (typeof cell === 'object' ? cell.text : String(cell))));
  const widths = head.map((_, column) => Math.max(3, ...texts.map((row) => row[column].length)));
  const lines = texts.toSpliced(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines.map((row) => `| ${row.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`).join('\n');
}
