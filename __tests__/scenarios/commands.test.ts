import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled, fateOf } from '../support/final-state.js';
import { implemented, order } from '../support/queue.js';
import { scenario } from '../support/scenario.js';

const config = 'review: false\nfollow-ups: off';

async function running(options = {}) {
  const made = await scenario({ config, ...options });
  made.pool.ready();
  made.pool.ready();
  await made.pool.start({ 'max-slots': 1 });
  return made;
}

test('a preview describes the present, and only its decisions say what a tick would do', async () => {
  const { pool, world } = await scenario({ config });
  for (let count = 0; count < 3; count++) pool.ready();
  const handedOver = await order(pool, { 'max-slots': 2 });
  expect(handedOver.outputs).toMatchObject({ state: 'running', active: '0', queued: '3', started: '[]' });
  expect(handedOver).toMatchObject({ statuses: [], spend: { reservedUsd: 0 }, ledger: new Map() });
  expect(handedOver.decisions).toMatchObject([1, 2].map((number) => ({ number, kind: 'started' })));

  await pool.tick();
  world.clock.advance(35 * MINUTE);
  const due = await pool.run('status');
  expect(due.outputs).toMatchObject({ active: '2', queued: '1', 'spent-usd': '0.00' });
  expect([...due.ledger.values()].map(({ phase }) => phase)).toEqual(['working', 'working']);
  expect(due.decisions[0].reason).toMatch(/Collected/);
});

test('status and dry runs write nothing', async () => {
  const { pool, world } = await running();
  world.clock.advance(35 * MINUTE);
  world.meter.reset();
  await pool.run('status');
  for (const action of ['start', 'stop', 'pause', 'resume', 'tick']) await pool.run(action, { 'dry-run': true });
  expect(world.meter.writeLog).toEqual([]);
});

test.each(['key', 'checks', 'statuses', 'actions', 'pull-requests'])(
  'status shows what it can without: %s',
  async (lacking) => {
    const { pool, github } = await running();
    await pool.tick(22);
    pool.config = undefined;
    if (lacking === 'key') pool.settings.cursorApiKey = undefined;
    else github.identities.get(github.tokens.default).permissions[lacking] = 'none';
    const { outputs, errors } = await pool.run('status');
    expect({ ...outputs, errors }).toMatchObject({ state: 'running', active: '1', queued: '1', errors: [] });
  },
);

test('status names the remedy when the token cannot even see the default branch', async () => {
  const { pool } = await scenario({ permissions: { contents: 'none' } });
  await expect(pool.run('status')).rejects.toThrow(/Give the token the permissions/);
});

test('case 9: a stop that comes during a tick admits nothing more', async () => {
  const { pool, world } = await running();
  world.faults.before('mergePullRequest', () => pool.run('stop'));
  await pool.tick(35);
  expect(await pool.tick(5)).toMatchObject({ state: 'stopped', closed: 'Stopped by maintainer.' });
  expect([implemented(pool), pool.record(1).phase]).toEqual([[1], 'done']);
});

test('case 10: an agent that fails after a stop still blocks its issue', async () => {
  const { pool, cursor } = await scenario({ config });
  cursor.script = () => ({ outcome: 'error' });
  pool.ready();
  await pool.start();
  expect((await pool.run('stop')).state).toBe('draining');
  await pool.drain({ every: 35 });
  expect(fateOf(pool, 1)).toMatchObject({ labels: ['blocked'], notices: 1 });
  expectSettled(pool);
});

test('a pause collects, but starts and merges nothing until resume', async () => {
  const { pool } = await running();
  await pool.run('pause');
  expect((await pool.tick(35)).outputs).toMatchObject({
    state: 'paused',
    merged: '[]',
    started: '[]',
    'spent-usd': '0.40',
  });
  expect((await pool.run('resume')).outputs).toMatchObject({ state: 'running', merged: '[1]', started: '[2]' });
});

test.each([
  ['stop', 'draining'],
  ['pause', 'paused'],
])('%s works under a broken config', async (action, state) => {
  const { pool } = await running();
  pool.config = 'slotz: 3';
  expect(await pool.run(action)).toMatchObject({ state, warnings: [expect.stringContaining('slotz')] });
  pool.config = config;
  await pool.tick(35);
  expect(implemented(pool)).toEqual([1]);
});

test('an order ends with one comment for whoever started it', async () => {
  const { pool } = await running();
  await pool.drain({ every: 35 });
  await pool.tick(60);
  const [, ...later] = pool.dashboard.comments.map(({ body }) => body);
  expect(later).toEqual([expect.stringMatching(/@maintainer[\s\S]*\$0\.80/)]);
});

test('with "auto-stop: false" an empty pool waits for the next issue', async () => {
  const { pool } = await scenario({ config: 'auto-stop: false' });
  expect((await pool.start()).state).toBe('running');
  const number = pool.ready();
  await pool.tick(60);
  expect(implemented(pool)).toEqual([number]);
});

test.each([
  ['closeIssue', 'resume'],
  ['deleteIssue', 'start'],
])('after %s on the dashboard, nothing moves until %s', async (act, remedy) => {
  const { pool, github } = await running();
  github[act](pool.dashboard.number);
  const held = await pool.tick(35);
  expect(held.outputs).toMatchObject({ state: 'paused', merged: '[]', started: '[]' });
  expect(held.closed).toContain(`"${remedy}"`);
  expect((await pool.run(remedy)).outputs).toMatchObject({ merged: '[1]', started: '[2]' });
});

test("strangers' comments on the dashboard neither bury a stop nor replay a start", async () => {
  const { pool, github } = await running();
  await pool.run('stop');
  const { number, comments } = pool.dashboard;
  for (let count = 0; count < 250; count++) github.comment(number, comments[0].body, { by: 'stranger' });
  await pool.drain({ every: 35 });
  expect(implemented(pool)).toEqual([1]);
});

test('a stop is stored even when the dashboard is full of comments', async () => {
  const { pool, github } = await running();
  const full = pool.dashboard;
  while (full.comments.length < 2500) github.comment(full.number, 'Me too', { by: 'stranger' });
  expect(await pool.run('stop')).toMatchObject({ state: 'draining', closed: 'Stopped by maintainer.', slots: 1 });
}, 30_000);

test('"variables: true" mirrors the order with a token that may, and warns with one that may not', async () => {
  const { pool, github } = await scenario({ config: `${config}\nvariables: true` });
  const value = (name) => github.variables.get(name)?.value ?? github.variables.get(name);
  pool.ready();
  expect((await pool.start()).warnings).toEqual([expect.stringContaining('variables')]);
  pool.settings.token = github.tokens.pat;
  await pool.start({ 'max-slots': 3 });
  expect(['POOL_ENABLED', 'POOL_MAX_SLOTS'].map(value)).toEqual(['true', '3']);
  await pool.drain({ every: 35 });
  expect(value('POOL_ENABLED')).toBe('false');
});

test('a second start replaces the bounds, counts from then, and counts the work in flight', async () => {
  const { pool, world } = await running();
  for (let count = 0; count < 2; count++) pool.ready();
  await pool.tick(35);
  world.clock.advance(MINUTE);
  const { outputs } = await pool.start({ 'max-merges': 2 });
  expect(outputs).toMatchObject({ active: '2', 'spent-usd': '0.00' });
  expect((await pool.drain({ every: 35 })).outputs['spent-usd']).toBe('0.80');
  expect(implemented(pool)).toEqual([1, 2, 4]);
});

test('an order ends on a new dashboard when the old one has no room for the end comment', async () => {
  const { pool, github } = await running();
  await pool.tick(35);
  const full = pool.dashboard;
  while (full.comments.length < 2500) github.comment(full.number, 'Me too', { by: 'stranger' });
  expect(await pool.tick(35)).toMatchObject({ state: 'stopped', errors: [] });
  expect([full.state, pool.dashboard.comments.length]).toEqual(['CLOSED', 1]);
}, 30_000);
