import { parseBlocks, withPlainLineEnds } from './markdown.js';

const INNER_BLOCK = /^ *```json *$([\s\S]*?)(?=^ *```|(?![\s\S]))/gim;

/** The text of the last fenced JSON block, valid or not, or the whole message if that is all it is. */
export function lastJsonBlock(message: string): string | undefined {
  const text = withPlainLineEnds(message).trim();
  const blocks = parseBlocks(withFencesOnTheirOwnLines(text)).flatMap(({ type, info, content }) => {
    if (type !== 'fence' && type !== 'html_block') return [];
    const language = info.trim().toLowerCase();
    if (language.startsWith('json') || (language === '' && content.trimStart().startsWith('{'))) return content;
    // A message may be wrapped whole in a Markdown fence, or its answer in `<details>`.
    const wraps = type === 'html_block' || language === 'markdown' || language === 'md';
    return wraps ? [...content.matchAll(INNER_BLOCK)].map(([, json]) => json) : [];
  });
  return blocks.at(-1) ?? (text.startsWith('{') ? text : undefined);
}

/** Models sometimes open a block at the end of a sentence, or write all of it on one line. */
function withFencesOnTheirOwnLines(text: string): string {
  return text
    .replace(/^([^`\n]*)```json[ \t]*(\{.*\})[ \t]*```[ \t]*$/gim, '$1\n```json\n$2\n```')
    .replace(/(?<=[:.] ?)```json$/gim, '\n```json')
    .replace(/\}```$/gm, '}\n```');
}
