import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { MAX_MESSAGE_CHARS, readAnswer, reviewAnswerSchema } from '../../src/model/answers.js';
import { STAGES } from '../../src/model/stage.js';

const fenced = (value) => `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\``;
const APPROVE = { verdict: 'approve', summary: 'Use ```json {} ``` fences.', findings: [], tests: 'passed' };
const CHANGES = { verdict: 'changes', summary: 'No.', findings: [{ message: 'Add a test.' }], tests: 'not-run' };
const ONE_LINE = JSON.stringify(APPROVE);

test.each([
  ['among Markdown', `# Review\n\n${fenced(APPROVE)}\n\n\`\`\`sh\nnpm test\n\`\`\`\nThanks.`],
  ['after 50 kB of prose', `${'Some prose.\n'.repeat(4500)}${fenced(APPROVE)}`],
  ['after another block', `${fenced(CHANGES)}\n${fenced(APPROVE)}`],
  ['with CRLF', fenced(APPROVE).replaceAll('\n', '\r\n')],
  ['in a fence without a language', `\`\`\`\n${ONE_LINE}\n\`\`\``],
  ['opened in a sentence', `Here it is: ${fenced(APPROVE)}`],
  ['opened after bold words', `${fenced(CHANGES)}\n**Final:** ${fenced(APPROVE).replace('json', 'json ')}`],
  ['on one line', `${fenced(CHANGES)}\n\`\`\`json ${ONE_LINE} \`\`\``],
  ['inside a Markdown fence', `\`\`\`\`markdown\nDone.\n${fenced(APPROVE)}\n\`\`\`\``],
  ['inside HTML', `<details>\n${fenced(APPROVE)}\n</details>`],
  ['with no fence', ONE_LINE],
])('case 26: reads an answer %s', (_, text) => {
  expect(readAnswer('review', text)).toEqual({ answer: APPROVE });
});

test.each([
  [undefined, /no fenced JSON block/],
  ['I approve.', /no fenced JSON block/],
  [`${fenced(APPROVE)}\n\`\`\`json\n{"verdict": "changes",`, /not valid JSON/],
  [`${fenced(APPROVE)}\nWait, the tests fail:\n${JSON.stringify(CHANGES)}`, /Another verdict follows/],
  [`${fenced(APPROVE)}\n${fenced(CHANGES).replace('json', 'js')}`, /Another verdict follows/],
  [`${fenced(CHANGES)}\n\n${fenced(APPROVE).replace(/^/gm, '> ')}`, /Another verdict follows/],
  [fenced({ verdict: 'approve or changes' }), /verdict: .*"approve"\|"changes"/],
  [fenced({ verdict: 'changes' }), /findings: must say what to change/],
  [`${' '.repeat(MAX_MESSAGE_CHARS)}${fenced(APPROVE)}`, /longer than/],
])('an unreadable review is never an approval (%#)', (text, problem) => {
  expect(readAnswer('review', text)).toEqual({ problem: expect.stringMatching(problem) });
});

test('brings a review to one form', () => {
  const findings = [
    'Plain.',
    { file: 'a.ts', line: '12-14', description: 'Wrong.' },
    { location: 'b.ts:3', title: 'Leak', fix: 'Close it.' },
    { path: null, line: null, message: 'Vague.' },
  ];
  expect(readAnswer('review', fenced({ verdict: 'Request_Changes', findings })).answer).toEqual({
    verdict: 'changes',
    summary: '',
    tests: 'not-run',
    findings: [
      { message: 'Plain.' },
      { path: 'a.ts', line: 12, message: 'Wrong.' },
      { path: 'b.ts', line: 3, message: 'Leak: Close it.' },
      { message: 'Vague.' },
    ],
  });
});

test.each([
  [undefined, { verdict: 'done' }],
  ['Done. It now returns `{"verdict": "blocked"}` for listed hosts.', { verdict: 'done' }],
  [fenced({ name: 'a-package' }), { verdict: 'done' }],
  [fenced({ verdict: 'BLOCKED', reason: 'No key.' }), { verdict: 'blocked', reason: 'No key.' }],
  [fenced({ verdict: 'blocked' }), { verdict: 'blocked', reason: 'The agent gave no reason.' }],
])('reads the end of an implementation or a fix (%#)', (text, answer) => {
  expect([readAnswer('implement', text), readAnswer('fix', text)]).toEqual([{ answer }, { answer }]);
});

test.each([
  "```json\n{verdict: 'blocked'}\n```",
  'I cannot go on.\n{"verdict":"blocked","reason":"No key."}',
  fenced({ Verdict: 'blocked' }),
  '```json\n{“verdict”:“blocked”}\n```',
])('a garbled way of giving up is not taken for done (%#)', (text) => {
  expect(readAnswer('fix', text)).toHaveProperty('problem');
});

test('reads the answers of the other stages, and caps their lists', () => {
  const read = (stage, value) => readAnswer(stage, fenced(value)).answer;
  const items = Array.from({ length: 40 }, (_, index) => ({ title: `Part ${index}`, body: 'Text' }));
  expect(read('classify', { verdict: 'Clear', type: 'BUG', reason: 'r' })).toEqual({
    verdict: 'clear',
    type: 'bug',
    reason: 'r',
  });
  expect(read('refine', { verdict: 'Refined', title: 'A\nB', body: 'C' })).toEqual({
    verdict: 'refined',
    title: 'A B',
    body: 'C',
  });
  expect(read('refine', { verdict: 'question', question: 'Who?' })).toEqual({ verdict: 'question', question: 'Who?' });
  expect(read('decompose', { items })).toEqual({ items: items.slice(0, 12) });
  expect(read('decompose', { items: [{ title: 'A', description: 'B' }] })).toEqual({
    items: [{ title: 'A', body: 'B' }],
  });
  expect(read('follow-ups', { debts: items })).toBeUndefined();
  expect(read('decompose', {})).toBeUndefined();
  expect(read('follow-ups', { items })).toEqual({ items: items.slice(0, 5), lessons: [] });
  expect(read('mention', { reply: ' Yes. ' })).toEqual({ reply: 'Yes.' });
});

test('any review is stored in under 6 kB and read back unchanged', () => {
  const text = fc.tuple(fc.string({ unit: 'binary' }), fc.nat(200)).map(([unit, times]) => `x${unit.repeat(times)}`);
  const finding = fc.oneof(text, fc.record({ path: text, line: fc.integer(), message: text }));
  const review = fc.record({
    verdict: fc.constant('changes'),
    summary: text,
    findings: fc.array(finding, { maxLength: 30, size: 'max' }),
  });
  fc.assert(
    fc.property(review, (given) => {
      const { answer } = readAnswer('review', fenced(given));
      const stored = JSON.stringify(answer);
      expect(Buffer.byteLength(stored)).toBeLessThan(6000);
      expect(reviewAnswerSchema.parse(JSON.parse(stored))).toEqual(answer);
    }),
  );
});

test('any message gives an answer or a problem', () => {
  const keys = fc.constantFrom('verdict', 'findings', 'items', 'lessons', 'message', 'line', 'toString');
  const message = fc.oneof(fc.string({ unit: 'binary' }), fc.anything({ key: keys }).map(fenced));
  fc.assert(
    fc.property(fc.constantFrom(...STAGES), message, (stage, text) => {
      expect(Object.keys(readAnswer(stage, text)).join()).toMatch(/^(answer|problem)$/);
    }),
    { numRuns: 500 },
  );
});
