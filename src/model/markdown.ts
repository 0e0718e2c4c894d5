import MarkdownIt from 'markdown-it';

export type Token = ReturnType<MarkdownIt['parse']>[number];

let blockParser: MarkdownIt | undefined;
let textParser: MarkdownIt | undefined;

/** Without a byte order mark and with `\n` line ends, however the editor saved it. */
export function withPlainLineEnds(text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

/** The blocks as GitHub sees them, with their lines. What is inside a block is left unparsed. */
export function parseBlocks(markdown: string): Token[] {
  return blocks().parse(markdown, {});
}

/** Blocks and their contents. HTML stays text, because the parser's search for it is quadratic on hostile input. */
export function parseText(markdown: string): Token[] {
  textParser ??= new MarkdownIt({ html: false });
  return textParser.parse(markdown, {});
}

/** A link's address with its percent escapes decoded. A stray `%` stays as it is. */
export function decodeAddress(address: string): string {
  return blocks().utils.lib.mdurl.decode(address);
}

function blocks(): MarkdownIt {
  blockParser ??= new MarkdownIt({ html: true }).disable('inline');
  return blockParser;
}
