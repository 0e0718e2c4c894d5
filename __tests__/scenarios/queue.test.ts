import { expect, test } from '@jest/globals';
import { holdOn, implemented } from '../support/queue.js';
import { scenario } from '../support/scenario.js';

test('case 12: the last of 2,000 goes first if it is the P0, and its old dependency is found', async () => {
  const { pool, github } = await scenario();
  github.createIssue({ body: '---\nid: B1\n---', closed: 'NOT_PLANNED' });
  for (let count = 0; count < 1998; count++) pool.ready();
  const held = pool.ready({ labels: ['prio:P0'], body: '---\ndepends: B1\n---' });
  const urgent = pool.ready({ labels: ['prio:P0'] });
  const { queue } = await pool.start({ 'max-slots': 1 });
  expect(implemented(pool)).toEqual([urgent]);
  expect(queue.waits).toMatchObject([{ number: held, reason: expect.stringContaining('#1, which was closed') }]);
}, 60_000);

test('every issue that is left out has its reason, and the others start', async () => {
  const { pool, github } = await scenario({ config: 'slots: 30\nbudget: { per-day-usd: 1000 }' });
  const api = github.addRepository('acme/api');
  api.createIssue();
  api.createIssue({ closed: 'COMPLETED' });
  const done = github.createIssue({ closed: 'COMPLETED', body: '---\nid: B1\n---' }).number;
  const open = github.createIssue({ body: '---\nid: B2\n---' }).number;
  const dropped = github.createIssue({ closed: 'NOT_PLANNED' }).number;
  const shipped = github.createIssue({ labels: ['in-prod'] }).number;
  for (const closed of ['NOT_PLANNED', 'COMPLETED']) github.createIssue({ body: '---\nid: B3\n---', closed });
  const [merged, unmerged] = ['a', 'b'].map((head) => github.openPull({ head, files: { [head]: head } }).number);
  github.mergePull(merged);
  const pullFor = (by, fork) => (number) =>
    github.openPull({ head: by, by, fork, body: `Closes #${number}`, files: { [by]: by } });
  const next = () => github.lastNumber + 1;
  const table = [
    [{ body: `Depends on #${done} and #${shipped}` }, null],
    [{ body: `**Blocked by:** #${done} (schema), #${open}` }, `waits for #${open}`],
    [{ body: `Depends on #${dropped}` }, 'closed without being completed'],
    [{ body: 'Depends on #9999' }, 'does not exist'],
    [{ body: 'blocked by acme/api#1' }, 'waits for acme/api#1'],
    [{ body: 'blocked by acme/api#2' }, null],
    [{ body: 'blocked by acme/secret#1' }, 'cannot read'],
    [{ body: `Depends-On: https://github.com/acme/app/pull/${merged}#issuecomment-1` }, null],
    [{ body: `Depends on #${unmerged}` }, `waits for #${unmerged}`],
    [{ body: '---\r\ndepends: B1\r\n---' }, null],
    [{ body: '---\ndepends: B2\n---' }, `waits for #${open}`],
    [{ body: '---\ndepends: B3\n---' }, 'both #5 and #6'],
    [{ body: '---\ndepends: B4\n---' }, null],
    [{ body: '---\ndepends: [1\n---' }, 'line'],
    [{ body: `## Tasks\n- [ ] #${open}\n- [ ] #${done}` }, 'tracking'],
    [{}, 'tracking', (number) => github.addSubIssue(number, open)],
    [{}, `waits for #${open}`, (number) => [done, open].map((blocker) => github.addBlockedBy(number, blocker))],
    [{}, null, (number) => github.addBlockedBy(number, done)],
    [{}, 'cycle', (number) => github.edit(number, { body: `Depends on #${number}` })],
    [{}, 'cycle', (number) => github.edit(number, { body: `Depends on #${next()}` })],
    [{}, 'cycle', (number) => github.edit(number, { body: `Depends on #${number - 1}` })],
    ...['blocked', 'in-progress', 'done', 'in-prod', 'needs:consent'].map((label) => [{ labels: [label] }, label]),
    [{ assignees: ['teammate'] }, 'assigned to teammate'],
    [{}, 'teammate has pull request', pullFor('teammate', false)],
    [{}, null, pullFor('stranger', true)],
  ];
  const rows = table.map(([issue, reason, arrange]) => {
    const number = pool.ready(issue);
    arrange?.(number);
    return { number, reason };
  });
  const { queue, warnings } = await pool.start();
  expect(implemented(pool)).toEqual(rows.filter(({ reason }) => !reason).map(({ number }) => number));
  expect(queue.waits).toMatchObject(
    rows
      .filter(({ reason }) => reason)
      .map(({ number, reason }) => ({ number, reason: expect.stringContaining(reason) })),
  );
  expect(warnings).toEqual([expect.stringContaining('"b4"')]);
});

test('a dependency that cannot be read holds its issue, and no other', async () => {
  const { pool, world, github } = await scenario();
  const { number } = github.openPull({ head: 'a', files: { a: 'a' } });
  pool.ready({ body: `Depends on #${number}` });
  const free = pool.ready();
  world.faults.nullField('PullRequest.merged', { times: Infinity });
  await pool.start();
  expect(implemented(pool)).toEqual([free]);
});

test('an unknown id holds its issue under "unknown-ids: hold"', async () => {
  const { pool } = await scenario({ config: 'unknown-ids: hold' });
  expect(await holdOn(pool, pool.ready({ body: '---\ndepends: B4\n---' }))).toMatch(/no issue has/);
});

test('the tick that merges a dependency starts what waited for it', async () => {
  const { pool } = await scenario({ config: 'review: false\nfollow-ups: off' });
  pool.ready();
  pool.ready({ body: 'Depends on #1' });
  await pool.start();
  expect((await pool.tick(35)).outputs).toMatchObject({ merged: '[1]', started: '[2]' });
});

const LOCKS = "review: false\nlocks:\n  db: { labels: ['needs:migration'], paths: ['**/migrations/**'] }";

test.each([{ labels: ['needs:migration'] }, { body: '---\nserializes: [ui]\n---' }])(
  'case 8: a lock by %j admits one at a time',
  async (issue) => {
    const { pool } = await scenario({ config: LOCKS });
    pool.ready(issue);
    pool.ready(issue);
    await pool.start();
    expect(implemented(pool)).toEqual([1]);
    expect(await holdOn(pool, 2)).toMatch(/lock .* #1 holds/);
    expect((await pool.tick(35)).outputs).toMatchObject({ merged: '[1]', started: '[2]' });
  },
);

test('the 120th open pull request holds a lock by its paths, and the pool waits for it', async () => {
  const { pool, github } = await scenario({ config: LOCKS, ci: 'none' });
  pool.ready({ labels: ['needs:migration'] });
  for (let count = 1; count < 120; count++) github.openPull({ head: `work-${count}`, files: { 'a.ts': `${count}` } });
  const { number } = github.openPull({ head: 'schema', files: { 'db/migrations/1.sql': 'x' } });
  expect((await pool.start()).outputs).toMatchObject({ state: 'running', started: '[]' });
  github.closePull(number);
  expect((await pool.tick(5)).outputs.started).toBe('[1]');
});
