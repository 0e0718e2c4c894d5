import { clip } from '../model/clip.js';
import { writeMarker } from '../model/marker.js';
import { NOTICE, type Notice } from '../model/notice.js';
import { codeBlock } from '../model/text/compose.js';
import { blocks, fitsBody, folded, joined, list, shrunk } from './layout.js';
import { mention, plain, plainLines } from './text.js';

const MAX_ROWS = 100;
const UNFOLDED_ROWS = 10;
const MAX_SENTENCE_CHARS = 1000;
const QUOTE_CHARS_PER_ROW = 40;
const ORIGINAL_CHARS_PER_ROW = 640;

export function renderNotice(notice: Notice): string {
  return shrunk(MAX_ROWS, (rows) => draw(notice, rows), fitsBody);
}

function draw(notice: Notice, rows: number): string {
  const { key, what, quote, list: findings = [], reply, original, tried, next, tell } = notice;
  const quoted = quote && plainLines(clip(quote, (rows + 1) * QUOTE_CHARS_PER_ROW));
  return blocks(
    writeMarker(NOTICE, { key }),
    joined(' ', tell && mention(tell), line(what)),
    quoted && `> ${quoted}`,
    list(findings, line, { rows, unfolded: UNFOLDED_ROWS }),
    reply,
    // As code, so that it can be copied back whole and notifies nobody a second time.
    original && folded('Original text', codeBlock(clip(original, (rows + 1) * ORIGINAL_CHARS_PER_ROW), 'markdown')),
    tried && `**Tried:** ${line(tried)}`,
    next && `**Next:** ${line(next)}`,
  );
}

function line(text: string): string {
  return plain(clip(text, MAX_SENTENCE_CHARS));
}
