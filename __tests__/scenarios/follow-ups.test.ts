import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled } from '../support/final-state.js';
import { Pool } from '../support/pool.js';
import { implemented } from '../support/queue.js';
import { scenario } from '../support/scenario.js';
import { sweepCrashes } from '../support/sweep.js';
import { INTENT, idea, issuesOf, offspring, stagesOf, titlesOf, VAGUE } from '../support/triage.js';

const DEBT = 'Remove the legacy exporter';
const leavesDebt = ({ stage }) => (stage === 'follow-ups' ? issuesOf(DEBT) : {});

/** Up to the tick that opens an issue. */
const BEFORE_OPENING = {
  async 'follow-up'(pool) {
    pool.config = 'review: false';
    pool.world.cursor.script = leavesDebt;
    pool.ready();
    await pool.start();
    await pool.tick(35);
    pool.world.clock.advance(3 * MINUTE);
  },
  async child(pool) {
    pool.world.cursor.script = ({ stage }) => ({ classify: INTENT, decompose: issuesOf(DEBT, 'Later') })[stage];
    idea(pool);
    await pool.start();
    await pool.tick(3);
    pool.world.clock.advance(3 * MINUTE);
  },
};

test('a merge refills its slot at once, and debts are filed without duplicates', async () => {
  const { pool, github, cursor } = await scenario({ config: 'review: false\nslots: 1' });
  cursor.script = ({ stage }) => (stage === 'follow-ups' ? issuesOf(DEBT, 'cache the tax rates.', `${DEBT}!`) : {});
  pool.ready();
  pool.ready();
  github.createIssue({ title: 'Cache the tax rates' });
  await pool.start();
  await pool.tick(35);
  expect(implemented(pool)).toEqual([1, 2]);
  await pool.drain({ every: 35 });
  expect([1, 2].map((number) => stagesOf(pool, number).at(-1))).toEqual(['follow-ups', 'follow-ups']);
  expect(offspring(pool).map(({ title, labels }) => [title, labels])).toEqual([[DEBT, []]]);
  expectSettled(pool);
});

test.each([
  ['while the order runs', false],
  ['after the order has ended', true],
])("a person's merge %s has its follow-ups", async (_, ended) => {
  const { pool, github, cursor } = await scenario({ config: `review: false\nmerge: human\nauto-stop: ${ended}` });
  cursor.script = leavesDebt;
  pool.ready();
  await pool.start();
  await pool.tick(35);
  expect((await pool.tick(5)).state === 'stopped').toBe(ended);
  pool.world.clock.advance(60 * MINUTE);
  github.mergePull(github.pulls[0].number, { by: 'maintainer' });
  await pool.tick(1);
  await pool.tick(3);
  expect(titlesOf(offspring(pool))).toEqual([DEBT]);
  expectSettled(pool);
});

test('`queue` goes one generation deep, even if a follow-up reads like an intent', async () => {
  const { pool, cursor } = await scenario({ config: 'review: false\nfollow-ups: queue' });
  cursor.script = ({ item, stage }) => ({ classify: INTENT, 'follow-ups': issuesOf(`Tidy module ${item}`) })[stage];
  pool.ready();
  await pool.start();
  await pool.drain({ every: 35, hours: 6 });
  expect(offspring(pool).map(({ number, labels }) => [labels, stagesOf(pool, number)])).toEqual([
    [['done'], ['classify', 'implement', 'follow-ups']],
    [[], []],
  ]);
});

test('`off` starts no agent after a merge', async () => {
  const { pool } = await scenario({ config: 'review: false\nfollow-ups: off' });
  pool.ready();
  await pool.start();
  await pool.drain({ every: 35 });
  expect(stagesOf(pool, 1)).toEqual(['implement']);
});

test('each stage has its own model, effort and instructions', async () => {
  const stages = {
    classify: { model: 'grok-4.6', effort: 'low', instructions: 'Own words: judge.' },
    refine: { model: 'claude-sonnet-5', effort: 'high', instructions: 'Own words: sharpen.' },
    implement: { model: 'grok-4.6', effort: 'high', instructions: 'Own words: build.' },
    review: { model: 'claude-sonnet-5', effort: 'low', instructions: 'Own words: doubt.' },
    'follow-ups': { model: 'grok-4.6', effort: 'medium', instructions: 'Own words: recall.' },
  };
  const { pool, cursor } = await scenario({ config: JSON.stringify({ stages }) });
  cursor.script = ({ stage, nth }) => (stage === 'classify' && nth === 1 ? VAGUE : {});
  idea(pool);
  await pool.start();
  await pool.drain({ every: 35 });
  const used = cursor.runs.map(({ stage, model, prompt }) => {
    const effort = model.params.find(({ id }) => /effort|reasoning/.test(id))?.value;
    return [stage, { model: model.id, effort, instructions: prompt.match(/Own words.*/g)?.join() }];
  });
  expect(Object.fromEntries(used)).toEqual(stages);
});

test('the tick that opens a follow-up may die after any write', async () => {
  const writes = await sweepCrashes({
    prepare: BEFORE_OPENING['follow-up'],
    async verify(pool) {
      await pool.drain();
      expect(titlesOf(offspring(pool))).toEqual([DEBT]);
      expectSettled(pool);
    },
  });
  expect(writes).toBeGreaterThanOrEqual(4);
}, 60_000);

test('a follow-up whose reply is lost is opened once, though listings lag', async () => {
  const { world, pool } = await scenario();
  await BEFORE_OPENING['follow-up'](pool);
  world.faults.staleListings(45);
  const lost = world.faults.loseReply('createIssue', { status: 502 });
  for (const minutes of [0, 0.5, 3, 1]) await pool.tick(minutes);
  expect(lost.hits).toBe(1);
  expect(titlesOf(offspring(pool))).toEqual([DEBT]);
  expect(pool.record(1).opened).toMatchObject([{ number: offspring(pool)[0].number }]);
});

test.each(['follow-up', 'child'])('two ticks at once leave one %s open', async (kind) => {
  const { world, pool } = await scenario();
  await BEFORE_OPENING[kind](pool);
  await Promise.all([pool.tick(), Object.assign(new Pool(world), { config: pool.config }).tick()]);
  await pool.tick(3);
  const open = offspring(pool).filter(({ state }) => state === 'OPEN');
  expect(titlesOf(open)).toEqual([DEBT]);
  expect(implemented(pool)).toEqual([kind === 'child' ? open[0].number : 1]);
});
