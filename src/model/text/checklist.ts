/** The list of a parent's children, kept in its body, where a writer may edit it by hand. */

import { ANSWER_LIMITS } from '../answers.js';
import { parseBlocks, withPlainLineEnds } from '../markdown.js';
import { visibleText } from '../metadata/index.js';
import { CHECKLIST_HEADING } from '../metadata/prose.js';
import { agentMarkdown, escapeTitle, unescapeTitle } from './agent-markdown.js';
import {
  blockQuote,
  MAX_POSTED_CHARS,
  plainTitle,
  renderWithin,
  splitEndMarker,
  type Text,
  withLastBlockClosed,
} from './body.js';
import { blocks } from './compose.js';

export const MAX_CHILDREN = ANSWER_LIMITS.children;

export interface ChecklistItem extends Text {
  checked: boolean;
  number?: number;
}

export interface Child {
  title: string;
  number: number;
  closed: boolean;
}

type Lines = [start: number, end: number];

const INTRODUCTION = 'These are opened one at a time, from the top. Edit, reorder or delete those without a number.';
const ROOM_FOR_NUMBERS_CHARS = MAX_CHILDREN * '#123456789 '.length;
const ITEM = /^(\s*(?:[-*+]|\d+[.)])[ \t]*)(\[[ x]?\](?!\()[ \t]*)?(?:#([1-9]\d{0,8})\b)?([\s\S]*)/i;
const STRUCK = /^~.*~$/;

/** Replaces an earlier checklist. A body that has no room even for the titles comes back as it was. */
export function withChecklist(body: string, items: Text[]): string {
  const { text, marker } = splitEndMarker(body);
  const lines = text.split('\n');
  const [start, end] = findSection(text)?.lines ?? [lines.length, lines.length];
  const before = withLastBlockClosed(lines.slice(0, start).join('\n').trimEnd());
  const after = lines.slice(end).join('\n').replace(/^\n+/, '');
  const listed = items.filter(({ title }) => plainTitle(title)).slice(0, MAX_CHILDREN);
  const render = (describe: (item: Text) => string): string => {
    const list = listed.map((item) => taskLine(item.title) + describe(item)).join('\n');
    return blocks(before, `## ${CHECKLIST_HEADING}`, INTRODUCTION, list, after, marker);
  };
  const room = MAX_POSTED_CHARS - ROOM_FOR_NUMBERS_CHARS - render(() => '').length;
  if (room < 0) return body;
  return render((item) => renderWithin(Math.floor(room / listed.length), item.body, description));
}

/** Undefined when the section is gone. An item that is struck through counts as deleted. */
export function readChecklist(body: string): ChecklistItem[] | undefined {
  return entriesOf(body)?.map(({ item }) => item);
}

/** Numbers the children's lines and ticks those of the closed ones. Every other character stays. */
export function syncChecklist(body: string, children: Child[]): string {
  const entries = entriesOf(body) ?? [];
  const lines = body.split(/(?<=\n|\r(?!\n))/);
  for (const { title, number, closed } of children) {
    const wanted = plainTitle(title).toLowerCase();
    const entry =
      entries.find(({ item }) => item.number === number) ??
      entries.find(({ item }) => item.number === undefined && item.title.toLowerCase() === wanted);
    if (!entry) continue;
    const [, bullet = '', box = '', written, rest = ''] = ITEM.exec(lines[entry.line] ?? '') ?? [];
    const ticked = closed && !entry.item.checked ? box.replace(/\[ ?\]/, '[x]') || '[x] ' : box;
    lines[entry.line] = `${bullet}${ticked}#${number}${written ? '' : ' '}${rest}`;
    entry.item.number = number;
  }
  return lines.join('');
}

/** A title that starts like a child's number is escaped. */
function taskLine(title: string): string {
  return `- [ ] ${escapeTitle(plainTitle(title)).replace(/^[#~]/, '\\$&')}`;
}

/** Quoted, so that its headings and lists are not the parent's. */
function description(markdown: string): string {
  const quote = blockQuote(agentMarkdown(markdown));
  return quote && `\n${quote}`.replaceAll('\n', '\n  ');
}

function entriesOf(body: string): { item: ChecklistItem; line: number }[] | undefined {
  const source = withPlainLineEnds(body);
  const lines = source.split('\n');
  return findSection(source)?.items.flatMap(([line, end]) => {
    const item = readItem(lines.slice(line, end));
    return item ? { item, line } : [];
  });
}

function readItem([first = '', ...below]: string[]): ChecklistItem | undefined {
  const [, bullet = '', box = '', number, rest = ''] = ITEM.exec(first) ?? [];
  const shown = (rest.includes('<!--') ? visibleText(rest) : rest).trim();
  if (!number && (shown === '' || STRUCK.test(shown))) return undefined;
  const margin = new RegExp(`^(?:\\t| {0,${bullet.length}})(?:> ?)?`);
  return {
    title: plainTitle(unescapeTitle(shown).replace(/^\\(?=[#~])/, '')),
    body: below
      .map((line) => line.replace(margin, ''))
      .join('\n')
      .replace(/^\n+/, '')
      .trimEnd(),
    checked: /x/i.test(box),
    ...(number ? { number: Number(number) } : {}),
  };
}

/** From the heading to the end of the last list before the next heading. */
function findSection(source: string): { lines: Lines; items: Lines[] } | undefined {
  const tokens = parseBlocks(source);
  let section: { lines: Lines; items: Lines[] } | undefined;
  for (const [index, { type, level, map }] of tokens.entries()) {
    if (!map) continue;
    const content = tokens[index + 1]?.content;
    if (type === 'heading_open' && level === 0) {
      if (section) break;
      if (content?.toLowerCase() === CHECKLIST_HEADING.toLowerCase()) section = { lines: [...map], items: [] };
    }
    const isItem = type === 'list_item_open' && level === 1;
    if (isItem) section?.items.push(map);
    if (section && (isItem || content === INTRODUCTION)) section.lines[1] = map[1];
  }
  return section;
}
