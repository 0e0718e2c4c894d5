import { z } from 'zod';
import { prose, upTo } from './answer-fields.js';
import { storedBytes } from './clip.js';

const MAX_FINDINGS = 20;
const MAX_FINDING_BYTES = 600;
/** A review is kept in its item's record, which must fit in one comment. */
const MAX_FINDINGS_BYTES = 4800;
const MAX_PATH_BYTES = 300;

const TEXT_KEYS = [
  'severity',
  'title',
  'summary',
  'message',
  'issue',
  'problem',
  'finding',
  'description',
  'comment',
  'body',
  'text',
  'detail',
  'details',
  'suggestion',
  'fix',
];

const findingSchema = z.object({
  path: prose(MAX_PATH_BYTES).optional(),
  line: z.int().positive().optional(),
  message: prose(MAX_FINDING_BYTES),
});
export type Finding = z.infer<typeof findingSchema>;

export const findingsSchema = upTo(MAX_FINDINGS, z.preprocess(inOneForm, findingSchema)).transform((findings) =>
  findings.filter((_, index) => storedBytes(findings.slice(0, index + 1)) <= MAX_FINDINGS_BYTES),
);

/** Models name a finding's parts in many ways, and none of them is a reason to lose it. */
function inOneForm(finding: unknown): unknown {
  if (typeof finding === 'string') return { message: finding };
  if (typeof finding !== 'object' || finding === null) return finding;
  const fields: Record<string, unknown> = { ...finding };
  const [place = ''] = textsOf(fields, ['path', 'file', 'filename', 'file_path', 'location']);
  const [, path = place, lineInPath] = /^([^:]+):(\d+)(?:[-:]\d+)?$/.exec(place) ?? [];
  const [lines] = [fields.line ?? fields.lines ?? fields.line_number ?? fields.start_line ?? lineInPath].flat();
  const line = typeof lines === 'object' ? 0 : Number(/[1-9]\d{0,8}/.exec(String(lines))?.[0]);
  return { ...(path && { path }), ...(line > 0 && { line }), message: textsOf(fields, TEXT_KEYS).join(': ') };
}

function textsOf(fields: Record<string, unknown>, keys: string[]): string[] {
  return keys.map((key) => fields[key]).flatMap((value) => (typeof value === 'string' && value.trim()) || []);
}

/** `src/a.ts:12: `, to go before what is said of that place. */
export function placeOf({ path, line }: Omit<Finding, 'message'>): string {
  return path ? `${path}${line ? `:${line}` : ''}: ` : '';
}
