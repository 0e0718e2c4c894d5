import { expect, test } from '@jest/globals';
import { started } from '../support/one-issue.js';

const CUT_SHORT = { outcome: 'error', pushAt: 'midway' };
const first = (behaviour) => (cue) => (cue.nth === 1 ? behaviour : undefined);

test.each([
  ['its session', CUT_SHORT, true],
  ['a fresh session once the first is past its budget', { ...CUT_SHORT, outcome: 'spin', usd: 4 }, false],
])('pushed work continues in %s', async (_, behaviour, followUp) => {
  const { github, runs, merges } = await started({ agents: { implement: first(behaviour) } });
  await merges();
  expect(runs('implement').map((run) => run.followUp)).toEqual([false, followUp]);
  expect(github.pulls).toHaveLength(1);
});

test('pushed work continues in a fresh session when its own is gone', async () => {
  const agents = { implement: first({ ...CUT_SHORT, minutes: 20 }) };
  const { pool, cursor, runs, merges } = await started({ agents });
  await pool.tick(15);
  cursor.deleteAgent(cursor.agentFor(1));
  await merges();
  expect(runs('implement').map((run) => run.followUp)).toEqual([false, false]);
});

test.each([
  ['unfinished after 3 resumes', CUT_SHORT, 4],
  ['stopped making progress', ({ nth }) => (nth === 1 ? CUT_SHORT : { outcome: 'error' }), 2],
  ['failed with nothing pushed', { outcome: 'error' }, 1],
  ['finished with nothing pushed', { files: {} }, 1],
  ['Needs a secret', { answer: { verdict: 'blocked', reason: 'Needs a secret' } }, 1],
  ['stalled 3 times', { outcome: 'hang' }, 3],
])('hands over with "%s"', async (words, implement, count) => {
  const { runs, handsOver } = await started({ agents: { implement } });
  await handsOver(words, 25);
  expect(runs('implement')).toHaveLength(count);
});

test('a hung run is cancelled after its timeout, and the issue is tried again', async () => {
  const { github, runs, until, merges } = await started({ agents: { implement: first({ outcome: 'hang' }) } });
  await until(() => runs('implement').length === 2, 10);
  const [{ status, createdAt, endedAt }] = runs('implement');
  expect(status).toBe('CANCELLED');
  expect((endedAt - createdAt) / 60_000).toBeGreaterThanOrEqual(45);
  expect((endedAt - createdAt) / 60_000).toBeLessThanOrEqual(70);
  expect(github.issue(1).labels).toContain('attempt:1');
  await merges();
  expect(github.issue(1).labels).toEqual(['done']);
});

test('a slow run whose usage grows is left alone', async () => {
  const { runs, merges } = await started({ agents: { implement: { minutes: 150 } } });
  await merges();
  expect(runs('implement')).toHaveLength(1);
});

test('a run that never ends is cancelled after four timeouts, though its usage grows', async () => {
  const { runs, until } = await started({ agents: { implement: first({ outcome: 'spin', usd: 0.01 }) } });
  await until(() => runs('implement')[0].endedAt, 30);
  const [{ createdAt, endedAt }] = runs('implement');
  expect(Math.round((endedAt - createdAt) / 60_000)).toBe(180);
});

test('a reviewer that always hangs meets the same ceiling', async () => {
  const { runs, handsOver } = await started({ agents: { review: { outcome: 'hang' } } });
  await handsOver('stalled 3 times', 25);
  expect(runs('review')).toHaveLength(3);
});

test('work that its agent gave up on, outside a fence, is not merged', async () => {
  const answer = 'I cannot go on.\n{"verdict":"blocked","reason":"No key."}';
  const { handsOver } = await started({ agents: { implement: { answer } } });
  await handsOver('It gave up');
});
