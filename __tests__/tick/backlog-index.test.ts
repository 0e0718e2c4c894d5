import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { MINUTE } from '../../src/model/time.js';
import { status } from '../../src/tick/run.js';
import { Pool } from '../support/pool.js';
import { runAction } from '../support/process.js';
import { scenario } from '../support/scenario.js';
import { createWorld } from '../world/world.js';

const CONFIG = 'review: false\nfollow-ups: off\nunknown-ids: hold\n';
const SLOW = 120_000;

function memoryStore() {
  const store = {
    text: undefined,
    loads: 0,
    saves: 0,
    load: async () => {
      store.loads++;
      return store.text;
    },
    save: async (text) => {
      store.saves++;
      store.text = text;
    },
  };
  return store;
}

const small = fc.integer({ min: 1, max: 6 });
const body = fc
  .record(
    {
      id: small,
      depends: fc.oneof(
        small,
        small.map((n) => `B${n}`),
      ),
    },
    { requiredKeys: [] },
  )
  .map(({ id, depends }) => `---\n${id ? `id: B${id}\n` : ''}${depends ? `depends: ${depends}\n` : ''}---\nText`);
const labels = fc.subarray(['ready', 'prio:P0', 'blocked', 'todo']);
const issue = fc.record({ body, labels, closed: fc.constantFrom(undefined, undefined, 'COMPLETED', 'NOT_PLANNED') });

/** What people do between two runs. Each gets the repository, an issue that exists, and a random issue's content. */
const DEEDS = {
  open: (github, _, content) => github.createIssue(content),
  edit: (github, { number }, { body }) => github.edit(number, { body }),
  label: (github, { number }, { labels }) => github.label(number, labels),
  unlabel: (github, { number }, { labels }) => github.unlabel(number, labels),
  toggle: (github, { number, state }) => (state === 'OPEN' ? github.closeIssue(number) : github.reopenIssue(number)),
  delete: (github, { number }) => github.deleteIssue(number),
  transfer: (github, { number }) => github.transferIssue(number, github.addRepository(`acme/other-${number}`)),
  // Unlike taking a label off, deleting it is taken to move no issue's update time.
  deleteLabel(github) {
    const before = github.issues().map((one) => [one, one.updatedAt]);
    github.deleteLabel('blocked');
    for (const [one, updatedAt] of before) one.updatedAt = updatedAt;
  },
};
const deeds = fc.array(fc.tuple(fc.constantFrom(...Object.keys(DEEDS)), fc.nat(), issue), { maxLength: 4 });

const DAMAGE = {
  none: (text) => text,
  missing: () => undefined,
  cut: (text) => text.slice(0, text.length / 2),
  otherVersion: (text) => text.replaceAll('"entries"', '"issues"'),
  otherRepository: (text) => text.replace(/"repository":\d+/, '"repository":1').replaceAll('ready', 'done'),
};

test(
  'the plan is the same with and without the index',
  async () => {
    const round = fc.record({ deeds, minutes: fc.constantFrom(0, 1, 10, 3000), readOnly: fc.boolean() });
    const damage = fc.oneof(fc.constant('none'), fc.constantFrom(...Object.keys(DAMAGE)));
    const property = fc.asyncProperty(
      fc.array(issue, { minLength: 6, maxLength: 10 }),
      fc.array(round, { minLength: 1, maxLength: 3 }),
      damage,
      async (issues, rounds, harm) => {
        const world = await createWorld();
        try {
          await comparePlans(world, issues, rounds, harm);
        } finally {
          await world.close();
        }
      },
    );
    await fc.assert(property, { numRuns: 25 });
  },
  SLOW,
);

async function comparePlans(world, issues, rounds, harm) {
  const { github, clock } = world;
  const pool = Object.assign(new Pool(world), { config: CONFIG });
  const store = memoryStore();
  const plan = async (settings) => {
    const { queue, decisions, warnings, errors } = await pool.run(
      'start',
      { 'dry-run': true, 'max-slots': 2 },
      settings,
    );
    return { queue, decisions, warnings, errors };
  };
  // A dry run leaves no index by itself, so the test saves the one that it has built.
  const keep = async () => {
    const session = pool.session({ store });
    await status(session, { issues: [] });
    await session.index.saveIfChanged();
  };
  for (const content of issues) github.createIssue(content);
  clock.advance(10 * MINUTE);
  github.createIssue();
  await keep();
  for (const { deeds, minutes, readOnly } of rounds) {
    clock.advance(minutes * MINUTE);
    for (const [name, pick, content] of deeds) {
      const all = github.issues();
      if (all.length > 1) DEEDS[name](github, all[pick % all.length], content);
    }
    const text = DAMAGE[harm](store.text);
    expect(await plan({ store: { ...store, load: async () => text } })).toEqual(await plan({}));
    if (!readOnly) await keep();
  }
}

test('the index is loaded only when a slot can be filled, and saved only when it has changed', async () => {
  const { pool, world } = await scenario({ config: `${CONFIG}auto-stop: false` });
  const store = memoryStore();
  pool.settings = { store };
  await pool.tick();
  expect(store).toMatchObject({ loads: 0, saves: 0 });

  pool.ready({ body: 'Depends on #2' });
  world.github.createIssue();
  await pool.start({ 'max-slots': 1 });
  await pool.tick(5);
  const { loads, saves } = store;
  await pool.tick(5);
  expect(store).toMatchObject({ loads: loads + 1, saves });

  world.github.closeIssue(2);
  expect((await pool.tick(5)).outputs.started).toBe('[1]');
  await pool.tick(5);
  expect(store).toMatchObject({ loads: loads + 2, saves: saves + 1 });
});

test(
  'the bundle reads less with the Actions cache, and decides the same when that is read-only or corrupt',
  async () => {
    const { pool, world, github, cursor } = await scenario();
    for (let count = 0; count < 250; count++) github.createIssue();
    world.clock.advance(10 * MINUTE);
    const numbers = [1, 2, 3].map(() => pool.ready());
    const folder = await mkdtemp(join(tmpdir(), 'agent-pool-'));
    const startOneMore = async () => {
      world.clock.advance(MINUTE);
      world.meter.reset();
      const inputs = { action: 'start', config: CONFIG, 'max-slots': cursor.runs.length + 1 };
      const { code } = await runAction(world, inputs, { env: { ...world.cache.env, RUNNER_TEMP: folder } });
      expect(code).toBe(0);
      return world.meter.log.filter(({ operation }) => operation === 'Backlog').length;
    };
    const cold = await startOneMore();
    world.cache.readOnly = true;
    expect(await startOneMore()).toBeLessThan(cold);
    world.cache.corrupt();
    expect(await startOneMore()).toBe(cold);
    await rm(folder, { recursive: true });
    expect(cursor.runs.map(({ item }) => item)).toEqual(numbers);
  },
  SLOW,
);
