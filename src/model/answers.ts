import { z } from 'zod';
import { keyword, prose, remark, upTo } from './answer-fields.js';
import { clip } from './clip.js';
import { messageOf } from './errors.js';
import { findingsSchema } from './findings.js';
import { lastJsonBlock } from './json-block.js';
import { pushesCode, type Stage } from './stage.js';

export const MAX_MESSAGE_CHARS = 500_000;
/** The sizes, in bytes as stored, and the counts to which an answer is clipped. */
export const ANSWER_LIMITS = {
  title: 250,
  note: 1000,
  body: 30_000,
  itemBody: 4000,
  children: 12,
  debts: 5,
  lessons: 5,
};

const VERDICT = /\bverdict["'”’]?\s*:/i;
const BLOCKED = String.raw`["'“‘]?verdict["'”’]?\s*:\s*["'“‘]?blocked`;
const GIVING_UP = new RegExp(String.raw`^[ \t\x60]*\{\s*${BLOCKED}|${BLOCKED}["'”’]?\s*,\s*["'“‘]?reason`, 'im');
const LATER_VERDICT = /["'“‘{]\s?verdict["'”’]?\s*:/i;

const title = prose(ANSWER_LIMITS.title).overwrite((text) => text.replace(/\s+/g, ' '));
const note = remark(ANSWER_LIMITS.note);
/** A body under another key, such as `description`, is still its body. */
const item = z.preprocess(
  (value) => {
    const { title, body, ...others } = z.looseObject({}).safeParse(value).data ?? {};
    const texts = Object.values(others)
      .flat()
      .filter((other) => typeof other === 'string');
    return title === undefined ? value : { title, body: body ?? texts.join('\n\n') };
  },
  z.object({ title, body: remark(ANSWER_LIMITS.itemBody) }),
);

/** One of several forms, told apart by a verdict that may be spelt in any of `synonyms`' ways. */
function byVerdict<T extends z.ZodType>(synonyms: Record<string, string[]>, forms: T) {
  return z.preprocess((value) => z.looseObject({ verdict: keyword(synonyms) }).safeParse(value).data ?? value, forms);
}

const classifyAnswerSchema = z.object({
  verdict: keyword({ clear: [], vague: ['unclear'] }),
  type: keyword({ intent: [], feature: [], bug: [], refactor: ['refactoring'] }),
  reason: note,
});

const refineAnswerSchema = byVerdict(
  { refined: [], question: [] },
  z.discriminatedUnion('verdict', [
    z.object({ verdict: z.literal('refined'), title, body: prose(ANSWER_LIMITS.body) }),
    z.object({ verdict: z.literal('question'), question: prose(ANSWER_LIMITS.itemBody) }),
  ]),
);

const decomposeAnswerSchema = z.object({
  items: upTo(ANSWER_LIMITS.children, item).refine((items) => items.length > 0, 'must hold at least one item'),
});

const workAnswerSchema = byVerdict(
  { done: ['complete', 'completed', 'success', 'implemented', 'fixed'], blocked: [] },
  z.discriminatedUnion('verdict', [
    z.object({ verdict: z.literal('done') }),
    z.object({
      verdict: z.literal('blocked'),
      reason: note.transform((reason) => reason || 'The agent gave no reason.'),
    }),
  ]),
);

export const reviewAnswerSchema = z
  .object({
    verdict: keyword({ approve: ['approved'], changes: ['request-changes', 'changes-requested'] }),
    summary: note,
    findings: findingsSchema,
    tests: keyword({ passed: ['pass'], failed: ['fail'], 'not-run': ['skipped', 'none'] })
      .nullish()
      .transform((tests) => tests ?? 'not-run'),
  })
  .refine(({ verdict, summary, findings }) => verdict === 'approve' || summary !== '' || findings.length > 0, {
    path: ['findings'],
    error: 'must say what to change',
  });

/** Both lists may be left out, so a list under another key must not pass for that. */
const followUpsAnswerSchema = z
  .object({
    items: upTo(ANSWER_LIMITS.debts, item),
    lessons: upTo(ANSWER_LIMITS.lessons, prose(ANSWER_LIMITS.note)),
  })
  .catchall(
    z.unknown().refine((other) => !Array.isArray(other) || other.length === 0, 'belongs in "items" or "lessons"'),
  )
  .transform(({ items, lessons }) => ({ items, lessons }));

const mentionAnswerSchema = z.object({ reply: prose(ANSWER_LIMITS.body) });

const SCHEMAS = {
  classify: classifyAnswerSchema,
  refine: refineAnswerSchema,
  decompose: decomposeAnswerSchema,
  implement: workAnswerSchema,
  review: reviewAnswerSchema,
  fix: workAnswerSchema,
  'follow-ups': followUpsAnswerSchema,
  mention: mentionAnswerSchema,
} satisfies Record<Stage, z.ZodType>;

export type AnswerOf<S extends Stage> = z.output<(typeof SCHEMAS)[S]>;
export type ClassifyAnswer = AnswerOf<'classify'>;
export type RefineAnswer = AnswerOf<'refine'>;
export type ReviewAnswer = AnswerOf<'review'>;
export type FollowUpsAnswer = AnswerOf<'follow-ups'>;

/** However its answer is written. A sentence that merely quotes the verdict has no reason beside it. */
export function seemsToGiveUp(text = ''): boolean {
  return GIVING_UP.test(text);
}

/**
 * Reads an agent's final message. `problem` is worded for the agent, which is asked once more.
 * An earlier block never stands in for a broken last one: it may be a draft or a quotation.
 */
export function readAnswer<S extends Stage>(
  stage: S,
  text: string | undefined,
): { answer: AnswerOf<S> } | { problem: string } {
  if (text && text.length > MAX_MESSAGE_CHARS) {
    return { problem: `The final message is longer than ${MAX_MESSAGE_CHARS} characters.` };
  }
  const last = lastJsonBlock(text ?? '');
  // Commits are these stages' result, and their message may well end in some other JSON.
  const needsNone = pushesCode(stage) && !VERDICT.test(last?.json ?? '') && !seemsToGiveUp(text);
  const block = needsNone ? '{"verdict":"done"}' : last?.json;
  if (block === undefined) return { problem: 'The final message holds no fenced JSON block.' };
  if (!needsNone && LATER_VERDICT.test(last?.after ?? '')) {
    return { problem: 'Another verdict follows the last fenced JSON block. End the message with the one that counts.' };
  }

  let json: unknown;
  try {
    json = JSON.parse(block);
  } catch (error) {
    return { problem: `The last JSON block is not valid JSON: ${clip(messageOf(error), 200).replace(/\s+/g, ' ')}` };
  }
  const parsed = SCHEMAS[stage].safeParse(json);
  if (parsed.success) return { answer: parsed.data as AnswerOf<S> };
  const faults = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'the block'}: ${message}`);
  return { problem: `The last JSON block does not have the answer's form. ${faults.join('; ')}` };
}
