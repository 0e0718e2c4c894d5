import { parseBlocks, type Token, withPlainLineEnds } from '../markdown.js';

/** One joiner or style selector may follow a letter or an emoji that needs it. Runs of them can carry a message. */
const NEEDED =
  /(?<=\p{Emoji})\ufe0f\u200d?|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}\u0600-\u0dff])[\u200c\u200d]/u;
const INVISIBLE = new RegExp(String.raw`(${NEEDED.source})|\p{Default_Ignorable_Code_Point}|[^\P{Cc}\n\t]`, 'gu');

/** An escaped character or a code span. */
export const LITERAL = /(?<literal>\\[^\w\s]|(?<!`)(?<ticks>`+)(?!`)[\s\S]*?(?<!`)\k<ticks>(?!`))/;
const COMMENT = /<!--(?:-?>|[\s\S]*?(?:-->|(?<unclosed>$)))/;
const DECLARATION = /<(?:\?|!(?!--))[^<>]*>/;
const TAG = /<(?<tag>[a-z][a-z\d-]*)(?<attributes>(?:\s+[\w:.-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>=`]+))?)+)\s*\/?>/;
const IMAGE_ALT = /(?<image>!\[)(?:\\.|[^[\]\\]|\[[^[\]]*\])*(?=\][([])/;
const LINK_TITLE = /(?<link>\]\([^\s()]*)\s+(?:"[^"]*"|'[^']*'|\([^()]*\))\s*(?=\))/;

const IN_HTML = anyOf(COMMENT, DECLARATION, TAG);
const IN_TEXT = anyOf(LITERAL, COMMENT, DECLARATION, TAG, IMAGE_ALT, LINK_TITLE);
const AFTER_UNCLOSED_COMMENT = anyOf(LITERAL, DECLARATION, TAG, IMAGE_ALT, LINK_TITLE);

/** What is shown of each kind of block that holds no other. */
const LEAF_BLOCKS: Record<string, (block: string) => string> = {
  paragraph_open: (block) => strip(block, IN_TEXT),
  heading_open: (block) => strip(block, IN_TEXT),
  table_open: (block) => strip(withoutSurplusCells(block), IN_TEXT),
  html_block: (block) => strip(block, IN_HTML),
  // Whatever follows the language on the opening line is not shown.
  fence: (block) => block.replace(/^([^`~]*[`~]+ *[\w+#.-]*).*/, '$1'),
  code_block: (block) => block,
  hr: (block) => block,
};

/** Without the characters that show as nothing or reorder their neighbours. */
export function visibleCharacters(text: string): string {
  return text.replace(INVISIBLE, '$1');
}

/**
 * The Markdown without what GitHub does not show, so that an agent reads what the approver read.
 * Code loses only its invisible characters.
 */
export function visibleText(markdown: string): string {
  const source = withPlainLineEnds(markdown);
  // Characters go last: removing one could turn text into a code fence, and so shelter a comment.
  return visibleCharacters(/[<|]|\][:([]|```|~~~/.test(source) ? withoutHiddenMarkup(source) : source);
}

function withoutHiddenMarkup(source: string): string {
  const lines = source.split('\n');
  const tokens = parseBlocks(source);
  const labels = linkLabels(tokens);
  const shown: string[] = [];
  let next = 0;
  const showUpTo = (end: number): void => {
    for (const line of lines.slice(next, end)) shown.push(...betweenBlocks(line, labels));
  };
  for (const { type, map } of tokens) {
    const shownOf = LEAF_BLOCKS[type];
    if (!map || !shownOf) continue;
    showUpTo(map[0]);
    next = map[1];
    const block = lines.slice(...map).join('\n');
    shown.push(shownOf(block));
    // A comment that raw HTML leaves open hides the rest of the page.
    if (type === 'html_block' && block.lastIndexOf('<!--') > block.lastIndexOf('-->')) return shown.join('\n');
  }
  showUpTo(lines.length);
  return shown.join('\n');
}

function linkLabels(tokens: Token[]): Set<string> {
  const inline = tokens.filter(({ type }) => type === 'inline');
  return new Set(inline.flatMap(({ content }) => content.toLowerCase().match(/\[[^[\]]+\]/g) ?? []));
}

/** Between blocks lie only blank lines and link definitions. One that a link uses keeps its address. */
function betweenBlocks(line: string, usedLabels: Set<string>): string[] {
  if (!/[\p{L}[]/u.test(line)) return [line];
  const [definition, label = ''] = /^\s*(\[[^[\]]+\]):\s*\S+/.exec(line) ?? [];
  return definition && usedLabels.has(label.toLowerCase()) ? [definition] : [];
}

/** Cells beyond the header's are not shown. */
function withoutSurplusCells(table: string): string {
  const rows = table.split('\n');
  const columns = rows[1]?.match(/-+/g)?.length ?? 0;
  return rows.map((row) => shownCells(row, columns)).join('\n');
}

function shownCells(row: string, columns: number): string {
  const cells = row.split(/(?<!\\)\|/);
  const shown = /^[\s>]*\|/.test(row) ? columns + 1 : columns;
  return cells.length > shown ? `${cells.slice(0, shown).join('|')}|` : row;
}

function strip(block: string, pattern: RegExp): string {
  return block.replace(pattern, (match, ...rest) => {
    const { literal, unclosed, tag, attributes, image, link }: Record<string, string | undefined> = rest.at(-1);
    // Within a paragraph, a comment that never ends is shown as text.
    if (unclosed !== undefined && pattern === IN_TEXT) return strip(match, AFTER_UNCLOSED_COMMENT);
    if (tag) return `<${tag}${/\s(?:href|src)="[^"\s]*"/i.exec(attributes ?? '')?.[0] ?? ''}>`;
    return literal ?? image ?? link ?? '';
  });
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'gi');
}
