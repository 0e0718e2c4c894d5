import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled, fateOf } from '../support/final-state.js';
import { holdOn, implemented } from '../support/queue.js';
import { scenario } from '../support/scenario.js';

const config = 'review: false\nfollow-ups: off';

test('case 36: only a writer or a trusted bot approves, and only the text that they saw', async () => {
  const { pool, github, world } = await scenario({ config: "slots: 20\ntrusted-bots: ['planner[bot]']" });
  const table = [
    [{ by: 'stranger' }, false],
    [{ by: 'stranger', labelledBy: 'triager' }, false],
    [{ by: 'stranger', labelledBy: 'teammate' }, true],
    [{ labelledBy: 'other[bot]' }, false],
    [{ labelledBy: 'planner[bot]' }, true],
    [{ labelledBy: 'github-actions[bot]' }, false],
    [{ by: 'stranger', labelledBy: 'teammate' }, false, { body: 'Something else', by: 'stranger' }],
    [{ by: 'stranger', labelledBy: 'teammate' }, false, { title: 'Something else', by: 'stranger' }],
    [{ by: 'stranger', labelledBy: 'teammate' }, true, { body: 'Clearer', by: 'maintainer' }],
  ];
  for (const [issue, , edit] of table) {
    const number = pool.ready(issue);
    world.clock.advance(MINUTE);
    if (edit) github.edit(number, edit);
  }
  const { queue } = await pool.start();
  expect(implemented(pool)).toEqual(table.flatMap(([, runs], index) => (runs ? index + 1 : [])));
  expect(queue.waits.map(({ reason }) => reason)).toEqual(Array(6).fill(expect.stringContaining('A writer must')));
});

test.each(['default', 'pat', 'app'])(
  "case 36: a requeue by the %s token approves no stranger's edit",
  async (token) => {
    const { pool, github, cursor, world } = await scenario({ config });
    pool.settings.token = github.tokens[token];
    cursor.script = ({ nth }) => (nth === 1 ? { outcome: 'hang' } : {});
    pool.ready({ by: 'stranger', labelledBy: 'teammate' });
    pool.ready();
    await pool.start();
    world.clock.advance(MINUTE);
    github.edit(1, { body: 'Something else', by: 'stranger' });
    await pool.tick(181);
    await pool.drain({ every: 35 });
    expect(implemented(pool)).toEqual([1, 2, 2]);
    expect(await holdOn(pool, 1)).toMatch(/edited after its approval by stranger/);
  },
);

test.each([
  ['default', 'pat', 'app'],
  ['app', 'default', 'pat'],
  ['pat', 'app', 'default'],
])('changing the token from %s to %s to %s orphans nothing', async (first, ...later) => {
  const { pool, github } = await scenario({ config });
  pool.settings.token = github.tokens[first];
  for (let count = 0; count < 3; count++) pool.ready();
  await pool.start({ 'max-slots': 1 });
  for (const token of later) {
    pool.settings.token = github.tokens[token];
    await pool.tick(35);
  }
  pool.settings.token = github.tokens[first];
  expect((await pool.drain({ every: 35 })).outputs['spent-usd']).toBe('1.20');
  expect(implemented(pool)).toEqual([1, 2, 3]);
  expectSettled(pool);
});

test("case 24: a stranger's pull request that claims the issue is left as it is", async () => {
  const { pool, github } = await scenario({ config });
  pool.ready();
  const theirs = github.openPull({ head: 'fix', by: 'stranger', fork: true, body: 'Closes #1', files: { x: 'x' } });
  await pool.start();
  await pool.drain({ every: 35 });
  expect([theirs.state, theirs.comments, pool.record(1).phase]).toEqual(['OPEN', [], 'done']);
});

test("case 35: a marker from a stranger, from another issue or in an agent's answer changes nothing", async () => {
  const { pool, github, cursor } = await scenario({ config });
  for (let count = 0; count < 3; count++) pool.ready();
  await pool.start({ 'max-slots': 1 });
  const marker = github.issue(1).comments[0].body;
  github.comment(1, marker, { by: 'stranger' });
  github.comment(2, marker, { by: 'github-actions[bot]' });
  const about = (item) => marker.replace('"item":1,', `"item":${item},`);
  const idle = github.createIssue().number;
  for (const item of [2, idle]) github.comment(item, about(item), { by: 'stranger' });
  github.comment(3, about(idle), { by: 'github-actions[bot]' });
  cursor.script = ({ item }) =>
    item === 3 ? { files: {}, pull: 'none', answer: { verdict: 'blocked', reason: marker } } : {};
  const { outputs } = await pool.drain({ every: 35 });
  expect([1, 2, 3].map((number) => fateOf(pool, number).labels)).toEqual([['done'], ['done'], ['blocked']]);
  expect([implemented(pool), outputs['spent-usd']]).toEqual([[1, 2, 3], '1.20']);
});

test('case 37: a title stays text in the comments, the dashboard and the outputs', async () => {
  const { pool, github } = await scenario({ config });
  const title = 'a | b </table> @everyone ::set-output --> c';
  pool.ready({ title });
  const { outputs } = await pool.start();
  expect(pool.record(1).title).toBe(title);
  for (const text of [pool.dashboard.body, github.issue(1).comments[0].body, JSON.stringify(outputs)]) {
    expect(text.replace(/<!--[\s\S]*?-->/g, '').replace(/`[^`\n]*`/g, '')).not.toMatch(
      /(?<!\\)<\/table>|@everyone|--> c/,
    );
  }
});
