import { clip } from './clip.js';
import { writeMarker } from './marker.js';
import type { Notice } from './notice.js';
import { type ItemRecord, RECORD } from './record.js';
import { agentMarkdown } from './text/agent-markdown.js';

/** The rest of a comment's 65,536 characters is for the words that people read. */
const MAX_MARKER_CHARS = 59_000;
const PROSE_CHARS = [4000, 2000, 1000, 400, 150, 50, 20];
/** Only the last runs' notes are ever quoted. */
const KEPT_NOTES = 3;

/** A record that GitHub refuses would freeze its issue, so prose gives way until it fits. Money and ids never do. */
export function fitted(record: ItemRecord): ItemRecord {
  let shorter = record;
  for (const chars of PROSE_CHARS) {
    if (writeMarker(RECORD, shorter).length <= MAX_MARKER_CHARS) break;
    shorter = withProseOf(chars, record);
  }
  return shorter;
}

function withProseOf(chars: number, record: ItemRecord): ItemRecord {
  const { dispatches, review, triage } = record;
  const cut = <T extends object>(value: T, ...keys: (keyof T)[]): T => clipped(value, keys, chars);
  const cutAll = (texts?: string[]): string[] | undefined => texts?.map((text) => clip(text, chars));
  const cutNotice = (notice: Notice): Notice => ({
    ...cut(notice, 'what', 'quote', 'tried', 'next'),
    list: cutAll(notice.list),
    // A cut can open a code span and so let a mention out.
    reply: notice.reply && agentMarkdown(clip(notice.reply, chars)),
  });
  return {
    ...cut(record, 'title', 'needs', 'refusal'),
    dispatches: dispatches.map(({ end, ...dispatch }, index) => ({
      ...dispatch,
      end: end && (index < dispatches.length - KEPT_NOTES ? { ...end, note: undefined } : cut(end, 'note')),
    })),
    review: review && {
      ...review,
      answer: {
        ...cut(review.answer, 'summary'),
        findings: review.answer.findings.map((finding) => cut(finding, 'message')),
      },
    },
    triage: triage && cut(triage, 'reason', 'question'),
    opened: record.opened?.map((issue) => cut(issue, 'title')),
    debts: record.debts?.map((debt) => cut(debt, 'title', 'body')),
    lessons: cutAll(record.lessons),
    requests: record.requests?.map((request) => cut(request, 'text')),
    outbox: record.outbox.map(cutNotice),
  };
}

function clipped<T extends object>(value: T, keys: (keyof T)[], chars: number): T {
  const texts = keys.flatMap((key) => (typeof value[key] === 'string' ? [[key, clip(value[key], chars)]] : []));
  return { ...value, ...Object.fromEntries(texts) };
}
