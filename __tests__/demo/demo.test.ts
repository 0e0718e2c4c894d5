import { expect, test } from '@jest/globals';
import { scenario } from '../support/scenario.js';
import type { Story } from './backlog.js';
import { forTerminal } from './terminal.js';
import { surprises } from './verdict.js';

test('the demo notices a wrong ending, a missing stage and a start out of turn', async () => {
  const { world, pool } = await scenario();
  const story: Story = {
    title: 'Add a thing',
    body: '',
    labels: [],
    stages: ['implement', 'review'],
    ending: 'merged',
  };
  pool.ready();
  pool.ready();
  await pool.start();
  await pool.drain();

  expect(surprises(world, [story, { ...story }])).toEqual([]);
  expect(surprises(world, [{ ...story, offspring: [{ ...story, title: 'A child' }] }])).toEqual([
    '"A child" was never opened.',
  ]);
  expect(surprises(world, [story, { ...story, ending: 'blocked', stages: ['implement'], after: 1 }])).toEqual([
    '#2 is merged, not blocked.',
    '#2 went through [implement,review], not [implement].',
    '#2 did not start after #1 had merged.',
  ]);
});

test('a page reads as plain text in a terminal', () => {
  const page =
    '### Done\n\n- [#1](http://localhost/1) a &#60;b&#62;<br>merged\n\n| Stage | Cost |\n|-|-|\n| fix | $1 |';
  expect(forTerminal(page)).toBe('Done\n  • #1 a <b>\n    merged\n\n  Stage  Cost\n  fix    $1');
});
