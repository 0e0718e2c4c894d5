import { clip } from '../clip.js';
import { parseBlocks, withPlainLineEnds } from '../markdown.js';
import { readFrontMatter } from '../metadata/front-matter.js';
import { visibleCharacters } from '../metadata/index.js';
import { blocks } from './compose.js';

export interface Text {
  title: string;
  body: string;
}

/** The most that GitHub accepts in a body. */
export const MAX_POSTED_CHARS = 65_536;
const MAX_TITLE_CHARS = 256;

const END_MARKER = /^<!-- agent-pool:[^\n>]*-->$/;
/** The HTML blocks that a blank line does not end. */
const HTML_ENDS: [opening: RegExp, end: string][] = [
  [/^\s*<!--/, '-->'],
  [/^\s*<\?/, '?>'],
  [/^\s*<!/, ']]>'],
  [/^\s*<(?:pre|script|style|textarea)/i, '</pre>'],
];

export function plainTitle(title: string): string {
  return clip(visibleCharacters(withPlainLineEnds(title)).replace(/\s+/g, ' ').trim(), MAX_TITLE_CHARS);
}

export function blockQuote(markdown: string): string {
  return markdown && `> ${markdown.replaceAll('\n', '\n> ')}`;
}

/** The front matter as it was typed, and what follows it. */
export function splitFrontMatter(body: string, repository: string): { head: string; rest: string } {
  const source = withPlainLineEnds(body);
  const { frontLines } = readFrontMatter(visibleCharacters(source), repository);
  const lines = source.split('\n');
  return { head: lines.slice(0, frontLines).join('\n'), rest: lines.slice(frontLines).join('\n') };
}

/** An issue that the pool opened ends in a marker, which must stay last. */
export function splitEndMarker(body: string): { text: string; marker: string } {
  const text = withPlainLineEnds(body).trimEnd();
  const start = text.lastIndexOf('\n') + 1;
  const marker = text.slice(start);
  return END_MARKER.test(marker) ? { text: text.slice(0, start).trimEnd(), marker } : { text, marker: '' };
}

/** Ends a block that would swallow whatever is appended. */
export function withLastBlockClosed(markdown: string): string {
  const last = parseBlocks(blocks(markdown, 'appended')).at(-1);
  const htmlEnd = last?.type === 'html_block' && HTML_ENDS.find(([opening]) => opening.test(last.content))?.[1];
  const end = last?.type === 'fence' ? last.markup : htmlEnd;
  return end ? `${markdown}\n${end}` : markdown;
}

/** Clips `text` until its rendering, which escapes can make much longer, fits. Empty if nothing does. */
export function renderWithin(maxChars: number, text: string, render: (text: string) => string): string {
  for (let room = maxChars; room > 1; ) {
    const clipped = clip(text, room);
    const rendered = render(clipped);
    if (rendered.length <= maxChars) return rendered;
    room = Math.floor((0.9 * clipped.length * maxChars) / rendered.length);
  }
  return '';
}
