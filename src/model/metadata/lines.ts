import { parseText, type Token } from '../markdown.js';
import { hasReference, MARK, type Marked, markReferences } from './references.js';
import { visibleText } from './visible.js';

/** A line that the author asserts: not code, a quotation, a comment or struck through. It is plain, lower-case text. */
export interface Line extends Marked {
  /** A horizontal rule is an empty heading. */
  kind: 'heading' | 'text' | 'item' | 'task';
  /** Of a heading, from 1. */
  level?: number;
  ticked?: boolean;
}

type RawLine = Pick<Line, 'kind' | 'level' | 'text'>;

/** Keeps the words on either side of inline code apart. */
export const CODE = ' code ';
const CHECKBOX = /^\[[ x]\]\s*/i;
const UNASSERTED_HTML = /<(del|s|strike|code|pre|blockquote)>(?:(?!<\1>)[\s\S])*?<\/\1>/gi;
/** A line break that falls within a phrase or a list. */
const WRAP = /(?<=[,&]|\b(?:and|or|not|depends?|blocked))\n|(?<=#\d{1,9})\n(?=(?:and |& )?#\d[^a-z\n]{0,200}$)/gim;
const ALERT = /^\[!(?:note|tip|important|warning|caution)\]/i;
export const SINGLE_TILDES = /(?<![\w~])~[^\s~](?:[^~\n]*[^\s~])?~(?![\w~])/g;

export function assertedLines(markdown: string, repository: string): Line[] {
  return rawLines(visibleTokens(markdown), repository).flatMap(({ kind, level, text }) => {
    const marked = markReferences(text.normalize().replace(/\s+/g, ' ').trim().toLowerCase(), repository);
    const isTask = kind === 'item' && CHECKBOX.test(marked.text);
    if (marked.text === '' && kind !== 'heading') return [];
    const ticked = isTask && marked.text.startsWith('[x]');
    return { ...marked, kind: isTask ? 'task' : kind, level, ticked, text: marked.text.replace(CHECKBOX, '') };
  });
}

/** What is shown, without the HTML that quotes, strikes through or sets as code. */
export function visibleTokens(markdown: string): Token[] {
  return parseText(visibleText(markdown).replace(UNASSERTED_HTML, CODE));
}

function rawLines(tokens: Token[], repository: string): RawLine[] {
  const lines: RawLine[] = [];
  const depth = { blockquote: 0, li: 0 };
  let inAlert = false;
  let table: string[][] | undefined;
  for (const [index, token] of tokens.entries()) {
    if (token.tag === 'blockquote' || token.tag === 'li') depth[token.tag] += token.nesting;
    // GitHub's alerts are written as quotations, and are the author's own words.
    if (token.type === 'blockquote_open' && depth.blockquote === 1)
      inAlert = ALERT.test(tokens[index + 2]?.content ?? '');
    if (depth.blockquote > Number(inAlert)) continue;
    if (token.type === 'hr') lines.push({ kind: 'heading', text: '' });
    if (token.type === 'table_open') table = [];
    if (token.type === 'tr_open') table?.push([]);
    if (token.type === 'table_close') {
      for (const text of tableLines(table ?? [])) lines.push({ kind: 'item', text });
      table = undefined;
    }
    if (token.type !== 'inline') continue;
    const content = plainText(token.children ?? [], repository);
    const opening = tokens[index - 1];
    const level = opening?.type === 'heading_open' ? Number(opening.tag.slice(1)) : undefined;
    const kind = level ? 'heading' : depth.li > 0 ? 'item' : 'text';
    if (table) table.at(-1)?.push(content);
    else for (const text of content.split('\n')) lines.push({ kind, level, text });
  }
  return lines;
}

/** A table names its fields down the first column or along the header, so both are read as `name: value`. */
function tableLines([header = [], ...rows]: string[][]): string[] {
  const across = [header, ...rows].map((cells) => cells.filter(Boolean).join(': '));
  // Rows that start with an issue describe that issue, not this one.
  const ownRows = rows.filter((cells) => rows.length === 1 || cells.length === 1 || !hasReference(cells[0] ?? ''));
  const down = ownRows.flatMap((cells) =>
    cells.flatMap((cell, column) => (cell ? `${header[column]?.slice(0, 40)}: ${cell}` : [])),
  );
  return [...across.filter((_, row) => row > 0 || !rows[0] || hasReference(across[0] ?? '')), ...down];
}

function plainText(children: Token[], repository: string): string {
  const parts: string[] = [];
  let struck = 0;
  let link = { href: '', start: 0 };
  for (const token of children) {
    if (token.tag === 's') struck += token.nesting;
    if (struck > 0) continue;
    if (token.type === 'text') parts.push(token.content);
    if (token.type === 'code_inline') parts.push(CODE);
    if (token.tag === 'br') parts.push('\n');
    if (token.type === 'link_open')
      link = { href: absolute(token.attrGet('href') ?? '', repository), start: parts.length };
    if (token.type === 'link_close' && markReferences(link.href, repository).text === MARK) {
      // The address says which issue is meant, whatever number the link's text shows.
      const label = markReferences(parts.splice(link.start).join(''), repository).text;
      parts.push(label.includes(MARK) ? label.replace(MARK, () => ` ${link.href} `) : ` ${link.href} `);
    }
  }
  return parts
    .join('')
    .replace(/(?<=#\d{1,9})[-–](?=\d+\b)/g, '-#')
    .replace(WRAP, ' ')
    .replace(SINGLE_TILDES, '')
    .replace(/<br ?\/?>|<\/(?:p|li|summary|h\d)>/gi, '\n')
    .replace(/<\/?[a-z][^<>]*>/gi, ' ');
}

function absolute(href: string, repository: string): string {
  return href.replace(/^\.\.\//, `/${repository}/`).replace(/^\/(?!\/)/, 'https://github.com/');
}
