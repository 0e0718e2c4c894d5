import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { markerValue } from '../../src/model/marker.js';
import { MAX_DISPATCHES, RECORD } from '../../src/model/record.js';
import { fitted } from '../../src/model/record-size.js';
import { fitsBody } from '../../src/report/layout.js';
import { renderRecord } from '../../src/report/record-comment.js';

const sample = markerValue(RECORD, readFileSync(new URL('../formats/v1/record.md', import.meta.url), 'utf8'));
const ID = 'IC_kwDOABCDEF8AAAABCDEFGH';
const RUN = 'run-00000000-0000-0000-0000-000000000000';
const many = (count, value) => Array(count).fill(value);

/** Every list and every text at its limit, all at once. */
function largest(character) {
  const text = (chars) => character.repeat(chars);
  const [dispatch] = sample.dispatches;
  const { progress, cancelling, ...ended } = { ...dispatch, runId: RUN, afterRunId: RUN, serves: [ID] };
  const findings = many(20, { path: 'src/a.ts', line: 1, message: text(190) });
  const [notice] = sample.outbox;
  return {
    ...sample,
    title: text(256),
    needs: text(800),
    refusal: text(400),
    dispatches: many(MAX_DISPATCHES, { ...ended, end: { ...dispatch.end, note: text(400) } }),
    review: { ...sample.review, answer: { ...sample.review.answer, summary: text(990), findings } },
    triage: { ...sample.triage, reason: text(1000), question: text(4000) },
    opened: many(24, { ...sample.opened[0], title: text(250) }),
    debts: many(5, { title: text(250), body: text(1200) }),
    lessons: many(5, text(1000)),
    heard: many(100, ID),
    requests: many(3, { ...sample.requests[0], id: ID, text: text(2000) }),
    outbox: [
      { ...notice, quote: text(1500), list: many(20, text(200)) },
      { ...notice, reply: text(6000) },
    ],
  };
}

test.each(['a', '<', '$', '-'])(
  'the largest record, written in %j, fits in a comment and keeps its spend',
  (character) => {
    const record = largest(character);
    const comment = renderRecord(fitted(record));
    expect([fitsBody(renderRecord(record)), fitsBody(comment)]).toEqual([false, true]);
    const withoutNotes = ({ dispatches }) => dispatches.map((one) => ({ ...one, end: { ...one.end, note: '' } }));
    expect(withoutNotes(markerValue(RECORD, comment))).toEqual(withoutNotes(record));
  },
);

test('a record that fits is left as it is', () => {
  expect(fitted(sample)).toBe(sample);
});
