import { parseText, withPlainLineEnds } from '../markdown.js';
import { visibleCharacters, visibleText } from '../metadata/index.js';
import { withLastBlockClosed } from './body.js';
import { codeBlock } from './compose.js';
import { inlineReplacement, replaceOutsideCode } from './outside-code.js';

const ZERO_WIDTH_SPACE = '&#8203;';
/** Not the one in an e-mail address or in a URL's path. */
const AT_SIGN = /(?<![a-z\d])\\?@(?<!:\/\/[\w./-]{1,200}\/@)/;
/** GitHub looks for mentions after it has decoded entities. */
const MENTION = new RegExp(String.raw`(?:${AT_SIGN.source}|&#0*64;|&#x0*40;|&commat;)(?=[\w&])(?!${ZERO_WIDTH_SPACE})`);
const SHOWN_MENTION = new RegExp(String.raw`${AT_SIGN.source}[a-z\d]`, 'i');

const FORMATTING_TAG = /<\/?(?:details|summary|kbd|sub|sup|b|i|em|strong)>/;
/** Any start of HTML but a line break or a link in angle brackets. */
const TAG_START = /<(?=[a-z/!?])(?!br ?\/?>|https?:\/\/[^\s<>]*>)/;
const ANY_HTML = new RegExp(`${MENTION.source}|${TAG_START.source}`);
const OTHER_HTML = new RegExp(`${MENTION.source}|(?!${FORMATTING_TAG.source})${TAG_START.source}`);

const MAX_PASSES = 5;

/**
 * An agent's Markdown, fit to post: nothing in it is hidden, notifies anyone or reaches into what follows it.
 * Text that is too tangled to be made so is shown as code.
 */
export function agentMarkdown(text: string): string {
  let current = withPlainLineEnds(text);
  // Taking one thing out can change what the rest means, so only text that a pass leaves alone is finished.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = cleaned(current);
    if (next === current) return notifies(current) ? asCode(current) : current;
    current = next;
  }
  return asCode(current);
}

/** A title as Markdown that holds no HTML and notifies nobody. */
export function escapeTitle(title: string): string {
  return inlineReplacement(ANY_HTML, defused)(title);
}

export function unescapeTitle(markdown: string): string {
  return markdown.replaceAll(ZERO_WIDTH_SPACE, '').replaceAll('&lt;', '<');
}

function cleaned(markdown: string): string {
  const visible = visibleText(markdown).trimEnd();
  const text = visible.slice(visible.lastIndexOf('\n', visible.search(/\S/)) + 1);
  return withLastBlockClosed(replaceOutsideCode(text, tagsArePaired(text) ? OTHER_HTML : ANY_HTML, defused));
}

function defused(found: string): string {
  return found === '<' ? '&lt;' : found + ZERO_WIDTH_SPACE;
}

function tagsArePaired(markdown: string): boolean {
  const open: string[] = [];
  replaceOutsideCode(markdown, FORMATTING_TAG, (found) => {
    const tag = found.toLowerCase();
    if (tag.startsWith('</') && open.at(-1) === tag.replace('/', '')) open.pop();
    else open.push(tag);
    return found;
  });
  return open.length === 0;
}

/** The parser has the last word on where code spans end. */
function notifies(markdown: string): boolean {
  if (!markdown.includes('@')) return false;
  const inline = parseText(markdown).flatMap(({ children }) => children ?? []);
  return inline.some(({ type, content }) => type === 'text' && SHOWN_MENTION.test(content));
}

function asCode(text: string): string {
  return codeBlock(visibleCharacters(text));
}
