import { expect, test } from '@jest/globals';
import { started } from '../support/one-issue.js';

const findings = [{ path: 'src/a.ts', line: 3, message: 'Off by one' }];
const OBJECTS = { answer: { verdict: 'changes', summary: 'Not yet', findings, tests: 'passed' } };
const once = (behaviour) => (cue) => (cue.nth === 1 ? behaviour : undefined);

test('findings appear on the pull request and go to the fix', async () => {
  const { pool, pull, runs, merges } = await started({ agents: { review: once(OBJECTS) } });
  await merges();
  expect(pool.notices(pull())).toEqual([expect.stringContaining('Off by one')]);
  expect(runs('fix')[0].prompt).toContain('Off by one');
  expect(runs('review')).toHaveLength(2);
});

test('case 19: a reviewer who objects in round three blocks the issue', async () => {
  const { runs, handsOver } = await started({ agents: { review: OBJECTS } });
  await handsOver(/round 3.*Off by one/s);
  expect([runs('review').length, runs('fix').length]).toEqual([3, 2]);
});

test('case 19: an unchanged commit is never reviewed twice', async () => {
  const { runs, handsOver } = await started({ agents: { review: OBJECTS, fix: { files: {} } } });
  await handsOver('Off by one');
  expect(runs('review')).toHaveLength(1);
});

test('an unreadable verdict is asked for once more, and never approves', async () => {
  const { runs, handsOver } = await started({ agents: { review: { answer: 'LGTM' } } });
  await handsOver('no verdict');
  expect(runs('review').map(({ followUp }) => followUp)).toEqual([false, true]);
});

test('the labels follow the review', async () => {
  const { pool, pull } = await started();
  const seen = [];
  for (const minutes of [5, 10, 5]) seen.push((await pool.tick(minutes)) && [...pull().labels]);
  expect(seen).toEqual([['review:pending'], ['review:running'], ['review:done']]);
});

test("a writer's request gets one fix with every thread, and no stranger's word", async () => {
  const { pool, github, cursor, pull, runs, handsOver } = await started();
  await pool.tick(5);
  const { number } = pull();
  for (let n = 0; n < 101; n++) github.resolveThread(github.addThread(number, { path: 'a', body: 'Settled' }));
  const thread = github.addThread(number, { path: 'a', body: 'Rename this', by: 'teammate' });
  github.replyToThread(thread, 'STRANGE reply', { by: 'stranger' });
  github.addThread(number, { path: 'a', body: 'STRANGE thread', by: 'stranger' });
  github.requestChanges(number, { body: 'STRANGE review', by: 'stranger' });
  github.requestChanges(number, { body: 'Use a map', by: 'teammate' });
  await handsOver("teammate's approval");
  expect(runs('fix').map(({ prompt }) => prompt)).toEqual([expect.stringMatching(/Use a map.*Rename this/s)]);
  expect(cursor.runs.map(({ prompt }) => prompt).join()).not.toMatch(/STRANGE|Settled/);
  github.approve(number, { by: 'teammate' });
  await pool.tick(1);
  expect(pull().state).toBe('MERGED');
});

test.each([
  ['with CI, no reviewer runs', undefined, 0],
  ['without CI, the reviewer still runs the suite', 'none', 1],
])('review: false: %s', async (_, ci, reviews) => {
  const { runs, merges } = await started({ config: 'review: false', ci });
  await merges();
  expect(runs('review')).toHaveLength(reviews);
});

test('without CI, an approval that ran no tests does not merge', async () => {
  const answer = { verdict: 'approve', summary: 'Fine', findings: [], tests: 'not-run' };
  const { handsOver } = await started({ ci: 'none', agents: { review: { answer } } });
  await handsOver('ran no tests');
});
