/** The samples are what releases have left on people's issues. Never edit one: a new field or version gets a new file. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { GITHUB_ACTIONS } from '../../src/model/actor.js';
import { DASHBOARD } from '../../src/model/dashboard.js';
import { markerValue, readMarker, writeMarker } from '../../src/model/marker.js';
import { NOTICE } from '../../src/model/notice.js';
import { COMMAND } from '../../src/model/order.js';
import { originOf } from '../../src/model/origin.js';
import { RECORD } from '../../src/model/record.js';
import { renderCommand } from '../../src/report/command-comment.js';
import { renderRecord } from '../../src/report/record-comment.js';
import { scenario } from '../support/scenario.js';

const FORMATS = [RECORD, COMMAND, NOTICE, DASHBOARD];
const BOT = { by: 'github-actions[bot]' };
const REMEDY = 'it has format version 2 and this release reads 1; upgrade agent-pool';

const folder = new URL('v1/', import.meta.url);
const sample = (name) => readFileSync(new URL(name, folder), 'utf8');
const samplesOf = ({ kind }) => readdirSync(folder).flatMap((name) => (name.startsWith(kind) ? sample(name) : []));
const fromTheFuture = (body) => body.replace('"v":1', '"v":2');

function stored(body) {
  const { v, ...value } = JSON.parse(/<!-- agent-pool:\w+ (.*) -->/.exec(body)[1]);
  return value;
}

/** The fields of a JSON Schema that none of the values has. */
function unsampled(schema, values, path = '') {
  if (values.length === 0) return [path];
  const parts = [
    ...(schema.oneOf ?? []).map((form) => [form, values, path]),
    ...Object.entries(schema.properties ?? {}).map(([key, field]) => [
      field,
      values.map((value) => value[key]).filter((value) => value !== undefined),
      `${path}.${key}`,
    ]),
    ...[schema.items, schema.additionalProperties]
      .filter(Boolean)
      .map((each) => [each, values.flatMap(Object.values), path]),
  ];
  return parts.flatMap((part) => unsampled(...part));
}

test.each(FORMATS)('each stored $kind is read whole, and together they have every field', (format) => {
  const bodies = samplesOf(format);
  expect(bodies.map((body) => markerValue(format, body))).toEqual(bodies.map(stored));
  expect(unsampled(z.toJSONSchema(format.schema, { unrepresentable: 'any' }), bodies.map(stored))).toEqual([]);
  for (const body of bodies) expect(readMarker(format, fromTheFuture(body))).toEqual({ problem: REMEDY });
});

test('a stored origin is read, also once the web editor has saved it with CRLF', () => {
  for (const body of [sample('origin.md'), sample('origin.md').replaceAll('\n', '\r\n')]) {
    expect(originOf({ body, author: GITHUB_ACTIONS }, [GITHUB_ACTIONS])).toEqual({
      parent: 1,
      nth: 0,
      relation: 'child',
    });
  }
});

test("a later version's record holds its issue, and its command pauses the pool, each with the remedy", async () => {
  const { pool, github, cursor } = await scenario();
  const held = pool.ready();
  const { body } = github.comment(held, fromTheFuture(sample('record.md')), BOT);
  expect(JSON.stringify(await pool.start())).toContain(REMEDY);
  await pool.tick(5);
  expect(github.issue(held).comments.map((comment) => comment.body)).toEqual([body]);

  github.comment(pool.dashboard.number, fromTheFuture(sample('command-resume.md')), BOT);
  pool.ready();
  expect((await pool.tick(5)).orders.paused).toContain(REMEDY);
  expect(cursor.liveRuns()).toEqual([]);
});

const text = fc
  .array(
    fc.oneof(fc.constantFrom(' -->', '--!>', '<!--', '@a', '"', '\\', '\r\n', '\ud83d'), fc.string({ unit: 'binary' })),
  )
  .map((pieces) => pieces.join(''));

test('any text in a record or a command comes back as it was, and stays inside the marker', () => {
  const record = stored(sample('record.md'));
  fc.assert(
    fc.property(text, (words) => {
      const command = { action: 'start', id: words, at: 1, by: words, bounds: { onlyLabel: words } };
      const worded = { ...record, title: words, needs: words, lessons: [words] };
      const sent = (body) => Buffer.from(body).toString();
      expect(markerValue(COMMAND, sent(renderCommand(command)))).toEqual(command);
      expect(markerValue(RECORD, sent(renderRecord(worded)))).toEqual(worded);
      expect(writeMarker(RECORD, worded).slice('<!--'.length, -'-->'.length)).not.toMatch(/[<>@\r\n]|--/);
    }),
  );
});

test('a marker that was damaged anywhere gives a value or a remedy', () => {
  const cases = FORMATS.flatMap((format) => samplesOf(format).map((body) => [format, body]));
  const insert = fc.oneof(text, fc.json({ maxDepth: 1 }));
  fc.assert(
    fc.property(fc.constantFrom(...cases), fc.nat(), fc.nat(40), insert, ([format, body], place, cut, words) => {
      const start = body.indexOf('{');
      const at = start + (place % (body.indexOf(' -->') - start));
      const reading = readMarker(format, body.slice(0, at) + words + body.slice(at + cut));
      return 'value' in reading || /(edit history|upgrade agent-pool)$/.test(reading.problem);
    }),
    { numRuns: 300 },
  );
});
