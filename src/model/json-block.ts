import { parseBlocks, type Token, withPlainLineEnds } from './markdown.js';

const INNER_BLOCK = /^ *```json *$([\s\S]*?)(?=^ *```|(?![\s\S]))/gim;

export interface JsonBlock {
  /** Valid or not. */
  json: string;
  /** The rest of the message. */
  after: string;
}

/** The last fenced JSON block outside a quotation, or the whole message if that is all it is. */
export function lastJsonBlock(message: string): JsonBlock | undefined {
  const text = withFencesOnTheirOwnLines(withPlainLineEnds(message).trim());
  let last: { json: string; endLine: number } | undefined;
  let quoted = 0;
  for (const token of parseBlocks(text)) {
    if (token.tag === 'blockquote') quoted += token.nesting;
    const json = quoted === 0 ? jsonIn(token) : undefined;
    if (json !== undefined) last = { json, endLine: token.map?.[1] ?? 0 };
  }
  if (last) return { json: last.json, after: text.split('\n').slice(last.endLine).join('\n') };
  return text.startsWith('{') ? { json: message.trim(), after: '' } : undefined;
}

function jsonIn({ type, info, content }: Token): string | undefined {
  if (type !== 'fence' && type !== 'html_block') return undefined;
  const language = info.trim().toLowerCase();
  if (language.startsWith('json') || (language === '' && content.trimStart().startsWith('{'))) return content;
  // A message may be wrapped whole in a Markdown fence, or its answer in `<details>`.
  const wraps = type === 'html_block' || language === 'markdown' || language === 'md';
  return wraps ? [...content.matchAll(INNER_BLOCK)].at(-1)?.[1] : undefined;
}

/** Models sometimes open a block at the end of a sentence, or write all of it on one line. */
function withFencesOnTheirOwnLines(text: string): string {
  return text
    .replace(/^([^`\n]*)```json[ \t]*(\{.*\})[ \t]*```[ \t]*$/gim, '$1\n```json\n$2\n```')
    .replace(/(?<=[:.]\*{0,2} ?)```json[ \t]*$/gim, '\n```json')
    .replace(/\}```$/gm, '}\n```');
}
