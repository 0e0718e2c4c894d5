import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { createCursorEngine } from '../../src/engines/cursor/engine.js';
import type { Run } from '../../src/model/engine.js';
import { MINUTE, SECOND } from '../../src/model/time.js';
import { byName, model } from '../world/cursor/models.js';
import { createWorld, type World } from '../world/world.js';
import { dispatch, engineContract, followUp, started } from './contract.js';

const CREATE = /^POST \/v1\/agents$/;
const START = /^POST \/v1\/agents(\/[^/]+\/runs)?$/;
const READ_RUN = /^GET .*\/runs\/[^/]+$/;
const LIST_RUNS = /^GET .*\/runs$/;

let world: World;
beforeEach(async () => {
  world = await createWorld();
});
afterEach(() => world.close());

function engine({ apiKey = world.cursor.apiKey, timeoutMs = 30_000, signal = new AbortController().signal } = {}) {
  const repository = { url: 'https://github.com/acme/app', nameWithOwner: 'acme/app' };
  const transport = { clock: world.clock, signal, timeoutMs };
  return createCursorEngine({ apiUrl: world.cursor.url, apiKey, repository, transport });
}

const pass = (minutes) => world.clock.advance(minutes * MINUTE);
const poll = async (ref, on = engine()) => (await on.poll([ref]))[0] as Run;
const requests = (pattern) => world.meter.log.filter(({ method, path }) => pattern.test(`${method} ${path}`));
const refusal = (status, code, message = 'No.') => ({ status, body: { error: { code, message } } });
const fault = (kind, text = '') => ({ kind, message: expect.stringContaining(text) });
const items = (count) => Array.from({ length: count }, (_, index) => index + 1);

async function finished(request = dispatch(7)) {
  const run = await started(engine(), request);
  pass(30);
  return run;
}

engineContract({
  world: () => world,
  engine,
  script: ({ fails, text }) => {
    world.cursor.script = () => ({ minutes: 10, usd: 0.5, outcome: fails ? 'error' : 'finish', answer: text });
  },
  runCount: () => world.cursor.runs.length,
  loseStartReply: () => world.faults.loseReply(START),
  revokeCredentials: () => world.faults.answer('cursor', refusal(401, 'unauthorized'), { times: Infinity }),
});

describe('models', () => {
  const slow = { fast: 'false' };
  const opus = { thinking: 'true', context: '300k' };

  test.each([
    [{ model: ' Composer 2.5 ' }, 'composer-2.5', slow, undefined],
    [{ model: 'composer-2.5-fast' }, 'composer-2.5', slow, 'without "-fast"'],
    [{ model: 'cursor-grok-4.5-high' }, 'grok-4.5', { effort: 'high', ...slow }, undefined],
    [{ model: 'grok-4.6-low-fast' }, 'grok-4.6', { effort: 'low', ...slow }, 'without "-fast"'],
    [{ model: 'grok-4.6-low', effort: 'HIGH' }, 'grok-4.6', { effort: 'high', ...slow }, undefined],
    [{ model: 'grok-4.7' }, 'grok-4.7', { context: '256k', reasoning_effort: 'medium', ...slow }, undefined],
    [{ model: 'kimi-k3-low' }, 'kimi-k3', { reasoning: 'low' }, undefined],
    [{ model: 'kimi-k3', effort: 'max' }, 'kimi-k3', { reasoning: 'high' }, 'It offers: high, low'],
    [{ model: 'opus', effort: 'max' }, 'claude-opus-5-5', { ...opus, effort: 'max' }, undefined],
    [{ model: 'sonnet' }, 'composer-2.5', slow, 'claude-sonnet-5, claude-sonnet-4-6'],
    [{ model: 'gpt-0' }, 'composer-2.5', slow, 'no such model'],
    [{ model: 'hasty' }, 'composer-2.5', slow, 'only in the fast variant'],
  ])('%j runs as %s %j', async (choice, id, params, warning) => {
    world.cursor.models.push(model('hasty', { fast: ['true'] }));
    const result = await engine().start(dispatch(7, 'implement', { models: [choice] }));
    const [run] = world.cursor.runs;
    expect([result.model, run.model.id, byName(run.model.params)]).toEqual([id, id, params]);
    expect(result.warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
    expect(await engine().check([choice])).toEqual(result.warnings);
  });

  test('a refused model falls back down the list, and each is tried once', async () => {
    const models = [{ model: 'kimi-k3' }, { model: 'grok-4.5-low' }, { model: 'composer-2.5' }];
    world.cursor.refusedModels = ['kimi-k3'];
    const result = await engine().start(dispatch(7, 'implement', { models }));
    expect(result).toMatchObject({ model: 'grok-4.5', effort: 'low', warnings: [expect.stringContaining('kimi-k3')] });
    world.meter.reset();
    world.cursor.refusedModels.push('grok-4.5', 'composer-2.5');
    await expect(engine().start(dispatch(8, 'implement', { models }))).rejects.toMatchObject(fault('setup', '`model`'));
    expect(requests(CREATE)).toHaveLength(3);
  });

  test('a failed read of the models starts nothing and is forgotten; a good one is shared', async () => {
    const cursor = engine();
    const outage = world.faults.answer('/v1/models', 503, { times: Infinity });
    await expect(cursor.start(dispatch(1))).rejects.toMatchObject(fault('outage'));
    expect(world.cursor.runs).toHaveLength(0);
    outage.clear();
    world.meter.reset();
    await Promise.all(items(3).map((item) => cursor.start(dispatch(item))));
    expect(requests(/models/)).toHaveLength(1);
  });
});

describe('starting', () => {
  test('each stage starts from, and pushes to, the right branch', async () => {
    world.github.createBranch('stage');
    world.cursor.script = ({ stage }) => (stage === 'implement' ? { files: { 'a.ts': 'BROKEN a' } } : undefined);
    const { branch } = await poll(await finished(dispatch(7, 'implement', { base: 'stage' })));
    const [pull] = world.github.pulls;
    const existing = { base: 'stage', branch, pullUrl: `https://github.com/acme/app/pull/${pull.number}` };
    world.github.setFile('b.ts', 'b', { branch: 'stage' });
    await finished(dispatch(7, 'review', existing));
    await finished(dispatch(7, 'fix', existing));
    await finished(dispatch(7, 'fix', { ...existing, name: 'pool-i7-fix-2', pullUrl: undefined }));
    await finished(dispatch(8, 'classify', { base: 'stage' }));
    expect(world.cursor.agents.map((it) => [it.startingRef, it.workOnCurrentBranch, it.autoCreatePR])).toEqual([
      ['stage', false, true],
      [branch, false, false],
      [branch, true, false],
      [branch, true, false],
      ['stage', false, false],
    ]);
    expect(world.cursor.agents[0].skipReviewerRequest).toBe(true);
    expect([pull.base, pull.author, pull.headCommit.tree['b.ts']]).toEqual(['stage', 'cursor[bot]', 'b']);
    expect(pull.headCommit.tree['a.ts']).not.toContain('BROKEN');
  });

  test.each([
    ['answers 502', () => world.faults.loseReply(CREATE, { status: 502 })],
    ['never answers', () => world.faults.hang(CREATE, { applied: true })],
  ])('case 2: an agent is adopted when its create %s', async (_, inject) => {
    inject();
    const { runId } = await engine({ timeoutMs: 800 }).start(dispatch(7));
    expect(world.cursor.runs.map(({ id }) => id)).toEqual([runId]);
    expect(requests(CREATE)).toHaveLength(1);
  });

  test('a lost reply stays an outage when the look-up is refused', async () => {
    world.faults.loseReply(CREATE);
    world.faults.answer(LIST_RUNS, refusal(401, 'unauthorized'));
    await expect(engine().start(dispatch(7))).rejects.toMatchObject(fault('outage', '401'));
  });

  test('a repeated start adopts the first run, though a person has continued it and filled the account', async () => {
    const { runId } = await finished();
    world.cursor.continueAgent(world.cursor.agentFor(7));
    expect(await engine().start(dispatch(7))).toMatchObject({ runId });
    world.cursor.maxConcurrent = 1;
    expect(await engine().start(dispatch(7))).toMatchObject({ runId });
  });

  test('finished agents may fill the account until they are archived', async () => {
    Object.assign(world.cursor, { maxConcurrent: 1, countsUntilArchived: true });
    const { session } = await finished();
    await expect(engine().start(dispatch(8))).rejects.toMatchObject(fault('full', 'archive'));
    await engine().archive(session);
    await engine().start(dispatch(8));
    expect(world.cursor.liveRuns().map(({ item }) => item)).toEqual([8]);
  });

  test('a follow-up that fails is not sent again', async () => {
    const first = await finished();
    const failure = world.faults.answer(START, 500, { times: Infinity });
    await expect(engine().start(followUp(first))).rejects.toMatchObject(fault('outage'));
    expect(failure.hits).toBe(1);
  });

  test('an expired or deleted session cannot be continued', async () => {
    world.cursor.script = () => ({ outcome: 'expire' });
    const run = await finished();
    expect(await poll(run)).toMatchObject({ state: 'failed' });
    await expect(engine().start(followUp(run))).rejects.toMatchObject(fault('session', 'expired'));
    world.cursor.deleteAgent(world.cursor.agentFor(7));
    await expect(engine().start(followUp(run))).rejects.toMatchObject(fault('session', 'agent_not_found'));
    await engine().cancel(run);
    await engine().archive(run.session);
    expect(await poll(run)).toEqual({ state: 'missing' });
  });
});

describe('faults', () => {
  test.each([
    [{ outOfCredit: true }, {}, fault('quota', 'spending limit')],
    [{ maxConcurrent: 0 }, {}, fault('full', '`slots`')],
    [{ hasRepositoryAccess: false }, {}, fault('setup', 'access to acme/app')],
    [{}, { base: 'absent' }, fault('setup', 'absent')],
    [{}, { branch: 'absent' }, fault('request', 'absent')],
    [{}, { pullUrl: 'https://github.com/acme/app/pull/99' }, fault('request', 'pull/99')],
    [{}, { prompt: '' }, fault('request', 'validation_error')],
  ])('an account with %j refuses %j', async (account, request, expected) => {
    Object.assign(world.cursor, account);
    await expect(engine().start(dispatch(7, 'implement', request))).rejects.toMatchObject(expected);
    expect(world.cursor.runs).toHaveLength(0);
  });

  test.each([
    [refusal(403, 'plan_required'), fault('auth', 'plan')],
    [{ status: 429, body: { code: 'usage_limit_exceeded' } }, fault('quota')],
    [{ status: 401, body: { error: 'Unauthorized', message: 'Revoked' } }, fault('auth', 'Revoked')],
    [{ status: 502, body: '<html>Bad gateway</html>' }, fault('outage', '502')],
    [{ status: 404, body: 'Not here' }, fault('setup', 'CURSOR_API_URL')],
    [{ status: 201, body: { agent: {} } }, fault('outage', 'run: ')],
    [refusal(409, 'agent_id_conflict'), fault('outage', 'cannot be found')],
  ])('a create answered with %j', async (reply, expected) => {
    world.faults.answer(CREATE, reply);
    await expect(engine().start(dispatch(7))).rejects.toMatchObject(expected);
  });

  test.each(['', ' \n', 'key_one\nkey_two'])('the key %j is refused without a request', async (apiKey) => {
    await expect(engine({ apiKey }).start(dispatch(7))).rejects.toMatchObject(fault('auth', '`cursor-api-key`'));
    expect(await poll(dispatch(7), engine({ apiKey }))).toMatchObject({ fault: fault('auth') });
    expect(world.meter.log).toEqual([]);
  });

  test('a key is trimmed, checked, and kept out of an error that echoes it', async () => {
    const { apiKey } = world.cursor;
    expect(await engine({ apiKey: `${apiKey}\r\n` }).check([])).toEqual([]);
    await expect(engine({ apiKey: 'key_wrong' }).check([])).rejects.toMatchObject(fault('auth', '401'));
    world.faults.answer(CREATE, refusal(401, 'unauthorized', `Bad key\n${apiKey}`));
    await expect(engine().start(dispatch(7))).rejects.toMatchObject(fault('auth', '(Bad key ***)'));
  });

  test('a cancelled workflow run ends a request as an outage', async () => {
    const controller = new AbortController();
    world.faults.before(CREATE, () => controller.abort());
    await expect(engine({ signal: controller.signal }).start(dispatch(7))).rejects.toMatchObject(fault('outage'));
  });
});

describe('polling', () => {
  const tokens = { input: 400_000, output: 40_000, cacheRead: 500_000, cacheWrite: 0 };

  test('a run is queued, then spends, and is read in one round trip', async () => {
    world.cursor.script = () => ({ queuedMinutes: 2 });
    const run = await started(engine(), dispatch(7));
    expect(await poll(run)).toMatchObject({ state: 'queued' });
    pass(12);
    world.meter.reset();
    world.latencyMs = 200;
    expect(await poll(run)).toMatchObject({ state: 'running', usage: { usd: 0.2 } });
    expect([world.meter.log.length, world.meter.roundTrips]).toEqual([2, 1]);
  });

  test.each([
    [{ billing: 'included' }, { tokens, usd: 0.4 }],
    [{ billing: 'per-request' }, { tokens, usd: 0.4 }],
    [{ usage: 'lagging' }, { tokens }],
    [{ usage: 'tokens-only' }, { tokens }],
    [{ usage: 'none' }, {}],
  ])('an account with %j shows %j', async (account, usage) => {
    Object.assign(world.cursor, account);
    const run = await started(engine(), dispatch(7));
    pass(20);
    expect((await poll(run)).usage).toEqual(usage);
  });

  test('an account without usage is asked once', async () => {
    world.cursor.usage = 'unavailable';
    const [cursor, run] = [engine(), await finished()];
    expect([(await poll(run, cursor)).usage, (await poll(run, cursor)).usage]).toEqual([{}, {}]);
    expect(requests(/usage/)).toHaveLength(1);
  });

  test.each([
    [503, 5, 'running', undefined],
    [503, 30, 'unknown', undefined],
    [400, 30, 'finished', {}],
    [200, 30, 'finished', {}],
  ])('usage that answers %i after %i minutes leaves the run %s', async (status, minutes, state, usage) => {
    const run = await started(engine(), dispatch(7));
    pass(minutes);
    world.faults.answer('/usage', status, { times: Infinity });
    const seen = await poll(run);
    expect([seen.state, seen.usage]).toEqual([state, usage]);
  });

  test.each([
    ['hangs', () => world.faults.hang(READ_RUN, { times: Infinity })],
    ['meets a bare 404', () => world.faults.answer(READ_RUN, 404)],
    ['shows a new status', () => world.faults.answer(READ_RUN, { status: 200, body: { id: 'r', status: 'PAUSED' } })],
    ['cannot list later runs', () => world.faults.answer(LIST_RUNS, 500, { times: Infinity })],
  ])('a read that %s is unknown', async (_, inject) => {
    const run = await finished();
    inject();
    expect(await poll(run, engine({ timeoutMs: 300 }))).toMatchObject({ state: 'unknown' });
  });

  test('only a branch of this repository counts', async () => {
    const run = await finished();
    const branches = [
      { repoUrl: 'github.com/Acme/App.git', branch: 'ours' },
      { repoUrl: 'github.com/acme/app-docs', branch: 'theirs', prUrl: 'https://github.com/acme/app-docs/pull/1' },
    ];
    world.faults.answer(READ_RUN, { status: 200, body: { id: run.runId, status: 'FINISHED', git: { branches } } });
    expect(await poll(run)).toMatchObject({ branch: 'ours' });
  });

  test("a session is a person's while their run is live, and cancelling ours leaves theirs alone", async () => {
    const run = await finished();
    const theirs = world.cursor.continueAgent(world.cursor.agentFor(7));
    await engine().cancel(run);
    expect(await poll(run)).toMatchObject({ state: 'finished', continuedByPerson: true });
    pass(30);
    expect(await poll(run)).toMatchObject({ continuedByPerson: false, usage: { usd: 0.4 } });
    expect(theirs.status).toBe('FINISHED');
  });
});

describe('rate limits', () => {
  const limited = () => world.meter.log.filter(({ status }) => status === 429);
  const minutesSince = (time) => (world.clock.now() - time) / MINUTE;

  test('Retry-After is obeyed, within bounds', async () => {
    const wait = (seconds) => ({ ...refusal(429, 'rate_limit_exceeded'), headers: { 'retry-after': seconds } });
    const before = world.clock.now();
    world.faults.answer(CREATE, wait('30'));
    await engine().start(dispatch(7));
    world.faults.answer(CREATE, wait('3600'));
    await expect(engine().start(dispatch(8))).rejects.toMatchObject(fault('rate'));
    expect(minutesSince(before)).toBe(0.5);
    world.faults.answer(CREATE, wait('30'), { times: Infinity });
    await expect(engine().start(dispatch(8))).rejects.toMatchObject(fault('rate'));
    expect(minutesSince(before)).toBe(1.5);
  });

  test('the interval grows with the runs, from 20 seconds to a minute', () => {
    expect([0, 1, 12, 100].map((runs) => engine().pollIntervalMs(runs) / SECOND)).toEqual([20, 20, 40, 60]);
  });

  test('12 runs are read in full at every poll, inside the limit', async () => {
    const cursor = engine();
    const runs = await Promise.all(items(12).map((item) => started(cursor, dispatch(item))));
    const before = world.clock.now();
    for (const _ of items(10)) {
      expect((await cursor.poll(runs)).filter((seen) => 'usage' in seen)).toHaveLength(12);
      world.clock.advance(cursor.pollIntervalMs(12));
    }
    expect(limited()).toEqual([]);
    expect(minutesSince(before)).toBeLessThan(8.5);
  });

  test('100 runs start at once and are watched each minute: the ended first, and none starves', async () => {
    world.cursor.script = () => ({ outcome: 'spin' });
    const cursor = engine();
    const before = world.clock.now();
    let runs = await Promise.all(items(100).map((item) => started(cursor, dispatch(item))));
    expect([world.cursor.liveRuns().length, minutesSince(before)]).toEqual([100, 4]);

    const unread = new Set(runs.map(({ runId }) => runId));
    for (const minute of items(12)) {
      world.clock.advance(cursor.pollIntervalMs(runs.length));
      world.cursor.cancelAgent(world.cursor.agentFor(minute * 8));
      const polls = (await cursor.poll(runs)) as Run[];
      for (const { runId, usage } of polls) if (usage) unread.delete(runId);
      expect(runs.filter((_, index) => polls[index].state !== 'running')).toMatchObject([{ item: minute * 8 }]);
      runs = runs.filter(({ item }) => item !== minute * 8);
    }
    expect([unread.size, limited().length, minutesSince(before)]).toEqual([0, 0, 16]);

    world.faults.answer(/^GET \/v1\/agents$/, 500, { times: Infinity });
    expect(new Set((await cursor.poll(runs)).map(({ state }) => state))).toEqual(new Set(['unknown']));
  });
});
