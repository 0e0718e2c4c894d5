import { describe, expect, test } from '@jest/globals';
import { markerValue } from '../../src/model/marker.js';
import { NOTICE } from '../../src/model/notice.js';
import { COMMAND } from '../../src/model/order.js';
import { MAX_DISPATCHES, RECORD } from '../../src/model/record.js';
import { renderCommand } from '../../src/report/command-comment.js';
import { renderNotice } from '../../src/report/notice-comment.js';
import { renderRecord } from '../../src/report/record-comment.js';
import {
  dispatch,
  end,
  HANDOVER,
  HOSTILE,
  NOW,
  RED_THEN_FIXED,
  record,
  report,
  tagsOf,
  times,
  visible,
  wordsOf,
} from './samples.js';

describe('the record', () => {
  test('is read back whole, and tells where the item stands and what each run cost', () => {
    const body = renderRecord(RED_THEN_FIXED);
    expect(markerValue(RECORD, body)).toEqual(RED_THEN_FIXED);
    expect(wordsOf(body)).toBe(
      'Agent pool: Waiting to merge · pull request #58 It changes .github/workflows/ci.yml, so a person has to merge it. ' +
        'Run Outcome Cost implement cursor · composer-2.5 finished $1.84 fix cursor · composer-2.5 hit its cap ≈$5.00 ' +
        'review cursor · grok-4.5 · high running Spent ≈$6.84. ≈ marks an estimate.',
    );
    expect(body).toContain(`[implement](${RED_THEN_FIXED.dispatches[0].url})`);
  });

  test.each([
    ['shows every run', 'composer-2.5', false],
    ['drops the oldest rows, and nothing from the marker, when names are hostile', '$'.repeat(60), true],
  ])('at the most dispatches it %s', (_, model, cut) => {
    const commit = 'a'.repeat(40);
    const tokens = { input: 1_000_000, output: 100_000, cacheRead: 9_000_000, cacheWrite: 100_000 };
    const full = record(1, {
      dispatches: times(MAX_DISPATCHES, (index) =>
        dispatch(index, {
          model,
          commit,
          progress: { at: NOW, used: 1e7, commit },
          end: end({ tokens, pushed: commit }),
        }),
      ),
    });
    const body = renderRecord(full);
    expect(body.length).toBeLessThan(65_536);
    expect(markerValue(RECORD, body)).toEqual(full);
    expect(body.includes('earlier runs not shown')).toBe(cut);
    expect(visible(body)).toContain(full.dispatches.at(-1).url);
  });
});

describe('a notice', () => {
  test('says what happened, what was tried and what to do, to the one it names', () => {
    const body = renderNotice(HANDOVER);
    expect(markerValue(NOTICE, body)).toEqual({ key: 'red' });
    expect(body).toContain('@maintainer CI');
    expect(wordsOf(body)).toMatch(
      /red on #58\. The migration.*test \(node 20\).*Tried: Three fixes\. Next: Push a fix/,
    );
  });

  test('fits however much it is given, and still ends with what to do', () => {
    const long = '$'.repeat(100_000);
    const body = renderNotice({ ...HANDOVER, what: long, quote: long, tried: long, list: times(500, () => long) });
    expect(body.length).toBeLessThan(65_536);
    expect(body).toMatch(/\d+ not shown/);
    expect(wordsOf(body).endsWith(HANDOVER.next)).toBe(true);
  });
});

describe('a command', () => {
  const issued = { id: 'c1', at: NOW, by: 'maintainer' };
  const ending = { ...issued, action: 'end', order: 'o1', reason: 'The time is up.' };

  test.each([
    [{ action: 'start', bounds: {} }, 'Started by maintainer.'],
    [
      { action: 'start', bounds: { slots: 1, until: NOW, budgetUsd: 200, maxMerges: 10, onlyLabel: 'docs' } },
      'Started by maintainer: 1 slot, until 2027-01-04 08:30 UTC, at most $200.00, at most 10 merges, only issues labelled “docs”.',
    ],
    [{ action: 'stop' }, 'Stopped by maintainer: no new issue starts, and those in flight go on to merge.'],
    [{ action: 'pause' }, 'Paused by maintainer: nothing starts or merges until resume.'],
    [{ action: 'resume' }, 'Resumed by maintainer.'],
    [ending, 'The order has ended. The time is up.'],
  ])('%j is stored and told in a sentence', (fields, words) => {
    const command = { ...issued, ...fields };
    expect(markerValue(COMMAND, renderCommand(command))).toEqual(command);
    expect(wordsOf(renderCommand(command))).toBe(words);
  });

  test('the end tells the starter what was merged, spent and left', () => {
    expect(wordsOf(renderCommand(ending, report()))).toBe(
      '@maintainer The order has ended. The time is up. Merged: 7 (#10, #11, #12, #13, #14, #15, #16) ' +
        'Spent: ≈$21.40 of $60.00 Needs a person: 2 (#31, #27) Left: 9 queued, 1 waiting',
    );
  });

  test('the end tells no total that was not read, and none of another order', () => {
    const unread = report({ ledger: undefined, spend: undefined, queue: undefined });
    expect(renderCommand(ending, unread)).not.toMatch(/Merged|Spent|Left/);
    expect(renderCommand({ ...ending, order: 'older' }, report())).not.toMatch(/Merged|@/);
  });
});

test.each([
  [
    'a record',
    (text) => renderRecord(record(1, { title: text, needs: text, dispatches: [dispatch(0, { model: text })] })),
  ],
  [
    'a notice',
    (text) => renderNotice({ key: text, on: 'issue', what: text, list: [text], tried: text, next: text, tell: text }),
  ],
  ['a quote', (text) => renderNotice({ key: 'k', on: 'issue', what: 'It said:', quote: text.replace('\n', ' ') })],
  ['a start', (text) => renderCommand({ action: 'start', id: text, at: NOW, by: text, bounds: { onlyLabel: text } })],
  ['an end', (text) => renderCommand({ action: 'end', id: text, at: NOW, by: text, order: text, reason: text })],
])('case 37: hostile text stays text in %s', (_, render) => {
  const body = render(HOSTILE);
  expect(tagsOf(body)).toEqual(tagsOf(render('harmless')));
  expect(wordsOf(body)).toContain('a | b </table> @everyone ::set-output');
  expect(body).not.toMatch(/@\w|^\s*::/m);
  expect(body.match(/<!--|-->/g)).toEqual(['<!--', '-->']);
});
