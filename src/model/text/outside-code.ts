import { parseBlocks } from '../markdown.js';
import { LITERAL } from '../metadata/visible.js';

type Replacer = (found: string) => string;

const TABLE_CELL = /(?:\\.|[^|\n])+/g;

/** Replaces what `pattern` matches, in any letter case, wherever the Markdown is not code. */
export function replaceOutsideCode(markdown: string, pattern: RegExp, replacer: Replacer): string {
  const anywhere = new RegExp(pattern.source, 'gi');
  if (markdown.search(anywhere) < 0) return markdown;
  const inText = inlineReplacement(pattern, replacer);
  const edits: Record<string, Replacer> = {
    paragraph_open: inText,
    heading_open: inText,
    // A code span cannot leave its cell, and raw HTML has none.
    table_open: (block) => block.replace(TABLE_CELL, inText),
    html_block: (block) => block.replace(anywhere, replacer),
  };
  const lines = markdown.split('\n');
  const parts: string[][] = [];
  let next = 0;
  for (const { type, map } of parseBlocks(markdown)) {
    const edit = edits[type];
    if (!map || !edit) continue;
    parts.push(lines.slice(next, map[0]), [edit(lines.slice(...map).join('\n'))]);
    next = map[1];
  }
  return [...parts, lines.slice(next)].flat().join('\n');
}

/** The same for the text of one paragraph. */
export function inlineReplacement(pattern: RegExp, replacer: Replacer): Replacer {
  const either = new RegExp(`${pattern.source}|${LITERAL.source}`, 'gi');
  return (text) => text.replace(either, (found, ...rest) => rest.at(-1).literal ?? replacer(found));
}
