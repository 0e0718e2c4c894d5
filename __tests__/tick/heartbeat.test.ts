import { describe, expect, test } from '@jest/globals';
import { MINUTE, SECOND } from '../../src/model/time.js';
import { ActionsRunner, inProcess } from '../support/actions-runner.js';
import { runAction } from '../support/process.js';
import { scenario } from '../support/scenario.js';

const CONFIG = 'review: false\nfollow-ups: off\nbudget: { per-day-usd: 2000 }\n';
const QUICK_CI = [{ jobs: [{ durationMs: MINUTE }] }];
const SLOW = 120_000;

/** A pool under a runner that has no cron, with some ready issues whose agents take so many minutes. */
async function onRunner({ issues = 1, minutes = 600, config = '', ...options } = {}) {
  const made = await scenario({ config: CONFIG + config, ci: QUICK_CI, ...options });
  const numbers = Array.from({ length: issues }, () => made.pool.ready());
  made.cursor.script = () => ({ minutes });
  return { ...made, numbers, runner: new ActionsRunner(made.world, inProcess(made.pool)) };
}

const conclusions = (runner) => runner.runs.map(({ conclusion }) => conclusion);
const tickTimes = ({ meter }) => meter.log.filter(({ operation }) => operation?.includes('Viewer')).map(({ at }) => at);

describe('the relay', () => {
  test.each([
    ['every run lives', () => undefined],
    ['a run is killed between ticks', ({ runner }) => runner.after(3, () => runner.kill())],
    [
      'a run is killed in its first tick',
      ({ runner, world }) => world.faults.before({ path: '/v1/agents', writes: true }, () => runner.kill()),
    ],
  ])(
    'drains a backlog with no cron when %s, and then dispatches nothing',
    async (_, interfere) => {
      const made = await onRunner({ issues: 3, minutes: 6 });
      const { runner, github, cursor, pool, numbers } = made;
      await runner.command('start', { 'max-slots': 2 });
      interfere(made);
      await runner.pass(3);

      expect(numbers.map((number) => github.issue(number).labels)).toEqual([['done'], ['done'], ['done']]);
      expect(cursor.runs.map(({ item }) => item).sort()).toEqual(numbers);
      expect((await pool.run('status')).state).toBe('stopped');
      const drainedAt = Math.max(...numbers.map((number) => github.issue(number).closedAt));
      expect(runner.runs.filter(({ createdAt }) => createdAt > drainedAt)).toEqual([]);
      expect(conclusions(runner)).not.toContain(null);
      expect(runner.longestJobMs).toBeLessThan(13 * MINUTE);
    },
    SLOW,
  );

  test('ends when only a person is awaited', async () => {
    const { runner, github } = await onRunner({ minutes: 1, config: 'merge: human' });
    await runner.command('start');
    await runner.pass(24);
    expect(github.pulls.map(({ state }) => state)).toEqual(['OPEN']);
    expect(conclusions(runner)).toEqual(['SUCCESS', 'SUCCESS', 'SUCCESS']);
    expect(runner.billedMinutes).toBeLessThan(8);
  });

  test('ends after four runs in a row have been killed, and a sound run takes it up again', async () => {
    const { runner, world, github } = await onRunner();
    await runner.command('start');
    for (const minutes of [1, 2, 3, 4]) runner.after(minutes, () => runner.kill());
    await runner.pass(1);
    expect(conclusions(runner)).toEqual(['SUCCESS', 'FAILURE', 'FAILURE', 'FAILURE', 'FAILURE']);

    github.dispatch('agent-pool.yml', { inputs: { watch: 1 } });
    await runner.pass(0.01);
    expect(conclusions(runner).slice(5)).toEqual(['SUCCESS', null]);
    expect(world.cursor.runs).toHaveLength(1);
  });

  test('ends when runs tick through to their end but every one of them is red', async () => {
    const { pool, world } = await scenario({ config: CONFIG });
    const step = inProcess(pool);
    const runner = new ActionsRunner(world, (job) => step({ ...job, inputs: { ...job.inputs, watch: 1 } }));
    pool.ready();
    await runner.command('start');
    world.faults.answer('Backlog', 403, { times: Infinity });
    world.faults.answer('/issues/comments', 403, { times: Infinity });
    await runner.pass(2);
    expect(conclusions(runner)).toEqual(['SUCCESS', 'FAILURE', 'FAILURE', 'FAILURE', 'FAILURE']);
    expect(world.cursor.runs).toEqual([]);
  });

  test('is tried again after GitHub has failed the dispatch', async () => {
    const { pool, world, github } = await onRunner();
    await pool.start();
    world.faults.answer('/dispatches', 502, { times: 2 });
    const { warnings } = await pool.run('tick', { watch: 2 });
    expect(github.dispatches()).toHaveLength(1);
    expect(warnings).toEqual([]);
  });
});

describe('a command', () => {
  test('hands over to a tick run', async () => {
    const { runner, cursor, github } = await onRunner();
    await runner.command('start');
    expect(cursor.runs).toEqual([]);
    expect(github.dispatches().slice(1)).toMatchObject([{ inputs: { action: 'tick' }, status: 'QUEUED' }]);
  });

  test('ticks by itself when it may not dispatch', async () => {
    const { pool, cursor, github } = await onRunner({ permissions: { actions: 'read' } });
    const { warnings } = await pool.start({ watch: 1 });
    expect(cursor.liveRuns()).toHaveLength(1);
    expect(github.dispatches()).toEqual([]);
    expect(warnings.join()).toContain('No tick run could be dispatched');
  });

  test('case 9: a stop counts at once, though a run is ticking and the pending run is evicted', async () => {
    const { runner, cursor, github, pool } = await onRunner({ issues: 2, minutes: 3 });
    await runner.command('start', { 'max-slots': 1 });
    runner.after(1, () => runner.command('stop'));
    await runner.pass(2);
    expect(conclusions(runner)).toContain('CANCELLED');
    expect(cursor.runs.map(({ item }) => item)).toEqual([1]);
    expect(github.issue(1).labels).toEqual(['done']);
    expect((await pool.run('status')).state).toBe('stopped');
  });
});

describe('a run', () => {
  test('has outputs that cover all its ticks', async () => {
    const { pool } = await onRunner({ issues: 2, minutes: 1 });
    await pool.start({ 'max-slots': 1, watch: 1 });
    const { outputs, ticks } = await pool.run('tick', { watch: 12 });
    expect(outputs).toMatchObject({ state: 'stopped', started: '[1,2]', merged: '[1,2]', active: '0' });
    expect(ticks).toBeGreaterThan(4);
  });

  test('with twelve agents takes one request a tick, writes only its relay, and is never refused by Cursor', async () => {
    const { pool, world } = await onRunner({ issues: 12 });
    await pool.start({ 'max-slots': 12 });
    await pool.tick(1);
    world.clock.advance(MINUTE);
    world.meter.reset();
    for (const _ of [1, 2]) await pool.run('tick', { watch: 3 });

    const times = tickTimes(world);
    expect(times.slice(0, 5).map((at) => (at - times[0]) / SECOND)).toEqual([0, 40, 80, 120, 160]);
    expect(world.meter.log.filter(({ service, at }) => service === 'github' && at === times[1])).toHaveLength(1);
    expect(world.meter.writeLog.filter(({ name }) => !name.endsWith('/dispatches'))).toEqual([]);
    expect(world.meter.log.filter(({ status }) => status !== 200)).toEqual([]);
  });

  test('slows down when the quota is low, and leaves the rest to other workflows', async () => {
    const { pool, world, github } = await onRunner({ issues: 1, config: 'slots: 1' });
    await pool.start();
    github.limits.quota('graphql').used = 680;
    world.meter.reset();
    await pool.run('tick', { watch: 55 });
    expect(tickTimes(world).length).toBeGreaterThan(5);
    expect(github.limits.remaining('graphql')).toBeGreaterThanOrEqual(295);
  });

  test('gives up on a request that hangs, and asks again', async () => {
    const { pool, world, cursor } = await onRunner();
    const hang = world.faults.hang('/graphql');
    const transport = { clock: world.clock, signal: new AbortController().signal, timeoutMs: 1500 };
    await pool.run('start', {}, { transport });
    expect(hang.hits).toBe(1);
    expect(cursor.liveRuns()).toHaveLength(1);
  });

  test('outlasts a tick that GitHub fails', async () => {
    const { pool, world } = await onRunner();
    await pool.start();
    world.faults.answer('/graphql', 502, { times: 3 });
    expect(await pool.run('tick', { watch: 2 })).toMatchObject({ state: 'running', errors: [] });
  });
});

test(
  'a hundred slots fill without one refusal, and the next run keeps within what is left of the hour',
  async () => {
    const { pool, world, github, cursor } = await onRunner({ issues: 100 });
    const began = world.clock.now();
    await pool.start({ 'max-slots': 100 });
    expect(cursor.liveRuns()).toHaveLength(100);
    expect(world.clock.now() - began).toBeLessThan(6 * MINUTE);

    // Letting forty issues go would take well over the hundred writes that the hour has left.
    for (const { item } of cursor.runs.slice(0, 40)) github.label(item, 'blocked');
    world.clock.advance(MINUTE);
    await pool.run('tick', { watch: 3 });
    expect(world.meter.totals('github').writes).toBeGreaterThan(440);
    expect(github.limits.refusals).toBe(0);
    expect(world.meter.log.filter(({ status }) => status === 429)).toEqual([]);
  },
  SLOW,
);

describe('the bundle', () => {
  async function running() {
    const made = await onRunner();
    await made.pool.start({ watch: 1 });
    return made;
  }

  test(
    'ends cleanly on SIGTERM, with the outputs of its ticks so far and a successor',
    async () => {
      const { world, github } = await running();
      let child;
      const { code, outputs, stdout } = await runAction(
        world,
        { config: CONFIG, watch: 12 },
        {
          onSpawn: (spawned) => {
            child = spawned;
          },
          sleep: () => new Promise(() => child.kill('SIGTERM')),
        },
      );
      expect([code, outputs.started]).toEqual([0, '[1]']);
      expect(stdout).toContain('::warning::The run was cancelled.');
      expect(github.dispatches().at(-1).status).toBe('QUEUED');
    },
    SLOW,
  );

  test(
    'ends itself before the runner would kill it, though GitHub keeps it waiting',
    async () => {
      const { world } = await running();
      const began = world.clock.now();
      const wait = { status: 403, headers: { 'retry-after': '110' }, body: { message: 'secondary rate limit' } };
      world.clock.after(11 * MINUTE, () => world.faults.answer('/graphql', wait, { times: Infinity }));
      const { code, outputs, stdout } = await runAction(world, { config: CONFIG, watch: 12 });
      expect([code, outputs.started]).toEqual([0, '[1]']);
      expect(stdout).toContain('The run reached its limit of 14 minutes.');
      expect(world.clock.now() - began).toBe(14 * MINUTE);
    },
    SLOW,
  );
});
