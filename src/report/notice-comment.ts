import { clip } from '../model/clip.js';
import { writeMarker } from '../model/marker.js';
import { NOTICE, type Notice } from '../model/notice.js';
import { blocks, fitsBody, joined, list, shrunk } from './layout.js';
import { mention, plain, plainLines } from './text.js';

const MAX_ROWS = 100;
const UNFOLDED_ROWS = 10;
const MAX_SENTENCE_CHARS = 1000;
const QUOTE_CHARS_PER_ROW = 40;

export function renderNotice(notice: Notice): string {
  return shrunk(MAX_ROWS, (rows) => draw(notice, rows), fitsBody);
}

function draw({ key, what, quote, list: findings = [], tried, next, tell }: Notice, rows: number): string {
  const quoted = quote && plainLines(clip(quote, (rows + 1) * QUOTE_CHARS_PER_ROW));
  return blocks(
    writeMarker(NOTICE, { key }),
    joined(' ', tell && mention(tell), line(what)),
    quoted && `> ${quoted}`,
    list(findings, line, { rows, unfolded: UNFOLDED_ROWS }),
    tried && `**Tried:** ${line(tried)}`,
    next && `**Next:** ${line(next)}`,
  );
}

function line(text: string): string {
  return plain(clip(text, MAX_SENTENCE_CHARS));
}
