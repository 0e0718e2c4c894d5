import { styleText } from 'node:util';
import MarkdownIt from 'markdown-it';

const markdown = new MarkdownIt({ html: true });
type Token = ReturnType<typeof markdown.parse>[number];

export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function columns(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((cells) => cells[column].length));
  const line = (cells: string[]) => cells.map((cell, column) => cell.padEnd(width(column))).join('  ');
  return rows.map((cells) => `  ${line(cells).trimEnd()}\n`).join('');
}

/** A page as plain text: links keep their label, folds are open and tables are aligned. */
export function forTerminal(page: string): string {
  const tokens = markdown.parse(page, {});
  const rows: string[][] = [];
  const pieces = tokens.map((token, index) => {
    if (token.type === 'tr_open') rows.push([]);
    if (token.type === 'table_close') return `${columns(rows.splice(0))}\n`;
    if (token.type === 'bullet_list_close') return '\n';
    if (token.type !== 'inline') return '';
    const { type, level } = tokens[index - 1];
    const text = textOf(token);
    if (type === 'heading_open') return `${paint('bold', text)}\n`;
    if (type === 'paragraph_open')
      return tokens[index - 2]?.type === 'list_item_open'
        ? `  • ${text.replaceAll('\n', '\n    ')}\n`
        : `${text.replace(/^/gm, '  '.repeat(level + 1))}\n\n`;
    rows.at(-1)?.push(text.replaceAll('\n', ' '));
    return '';
  });
  return pieces.join('').trimEnd();
}

function textOf({ children }: Token): string {
  const piece = ({ type, content }: Token) => {
    if (type.endsWith('break') || content === '<br>') return '\n';
    return type === 'html_inline' ? '' : content;
  };
  return (children ?? []).map(piece).join('');
}
