import { randomBytes } from 'node:crypto';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { createEngines } from '../../src/engines/engines.js';
import type { Run } from '../../src/model/engine.js';
import { WORKER_FILE, WORKER_PATH } from '../../src/model/runner.js';
import { MINUTE } from '../../src/model/time.js';
import { Pool } from '../support/pool.js';
import { artifactsOf, uploadArtifact } from '../world/github/rest/artifacts.js';
import { SimulatedWorker, WORKER_FILES } from '../world/worker/worker.js';
import { createWorld, type World } from '../world/world.js';
import { dispatch, engineContract, followUp, started } from './contract.js';

const DISPATCH = /^POST .*worker\.yml\/dispatches$/;
const LISTING = /^GET .*worker\.yml\/runs$/;

let world: World;
let worker: SimulatedWorker;
beforeEach(async () => {
  world = await createWorld({ files: WORKER_FILES });
  worker = new SimulatedWorker(world);
});
afterEach(() => world.close());

function engines() {
  const settings = { apiUrl: world.url, token: world.github.tokens.default, cursorApiUrl: world.cursor.url };
  const repository = { id: '', databaseId: 1, name: 'acme/app', url: '', defaultBranch: 'main' };
  const transport = { clock: world.clock, signal: new AbortController().signal, timeoutMs: 30_000 };
  return createEngines(settings, repository, transport);
}

const engine = () => engines().claude;
const pass = (minutes) => world.clock.advance(minutes * MINUTE);
const poll = async (ref) => (await engine().poll([ref]))[0] as Run;
const fault = (kind, text) => ({ kind, message: expect.stringContaining(text) });
const workerRuns = () => world.github.dispatches(WORKER_FILE);

engineContract({
  world: () => world,
  engine,
  script: ({ fails, text }) => {
    worker.script = () => ({ minutes: 10, usd: 0.5, outcome: fails ? 'error' : 'finish', answer: text });
  },
  runCount: () => worker.runs.length,
  loseStartReply: () => world.faults.loseReply(DISPATCH),
  revokeCredentials: () => world.github.identities.clear(),
});

describe('starting', () => {
  test('a long prompt arrives whole, and one that will not fit is refused as the issue’s fault', async () => {
    const prompt = 'Ação: keep 🙂 and "quotes" as they are.\r\n'.repeat(5000);
    await engine().start(dispatch(7, 'implement', { prompt }));
    expect(worker.runs[0].job.prompt).toBe(prompt);
    const noise = dispatch(8, 'implement', { prompt: randomBytes(60_000).toString('hex') });
    await expect(engine().start(noise)).rejects.toMatchObject(fault('request', 'a workflow takes 65535'));
    expect(workerRuns()).toHaveLength(1);
  });

  test('a dispatch that cannot be confirmed is an outage, never a refusal, and its run is found later', async () => {
    world.faults.loseReply(DISPATCH);
    world.faults.answer(LISTING, 403, { skip: 1 });
    await expect(engine().start(dispatch(7))).rejects.toMatchObject({ kind: 'outage' });
    expect(await poll(dispatch(7))).toMatchObject({ runId: `${workerRuns()[0].id}` });
  });

  test('a start that a stale listing doubled is followed to the run that does the work', async () => {
    const first = await started(engine(), dispatch(7));
    world.faults.answer(LISTING, { status: 200, body: { workflow_runs: [] } }, { times: 2 });
    const second = await started(engine(), dispatch(7));
    expect(second.runId).not.toBe(first.runId);
    pass(5);
    expect(await poll(second)).toMatchObject({ state: 'running', runId: first.runId });
  });

  test('without its workflow the engine says how to get one', async () => {
    world.github.setFile(WORKER_PATH, null);
    await expect(engine().check([])).rejects.toMatchObject(fault('setup', 'init --engine'));
    await expect(engine().start(dispatch(7))).rejects.toMatchObject(fault('setup', 'init --engine'));
  });

  test('Codex warns of a model without a price, and a command needs its program', async () => {
    const request = dispatch(7, 'implement', { models: [{ model: 'gpt-x' }] });
    expect((await engines().codex.start(request)).warnings).toEqual([expect.stringContaining('`prices`')]);
    await expect(engines().command.start(dispatch(8))).rejects.toMatchObject(fault('request', 'engines.command.run'));
  });
});

describe('polling', () => {
  test('one listing answers for all live runs of every runner engine', async () => {
    const { claude, codex } = engines();
    const runs = await Promise.all(
      [1, 2, 3, 4, 5, 6].map((item) => started(item > 3 ? codex : claude, dispatch(item))),
    );
    pass(5);
    const before = world.meter.log.length;
    const polls = await Promise.all([claude.poll(runs.slice(0, 3)), codex.poll(runs.slice(3))]);
    expect(polls.flat()).toMatchObject(runs.map(({ runId }) => ({ state: 'running', runId, usage: {} })));
    expect(world.meter.log.length - before).toBe(1);
  });

  test('a run is found behind a hundred newer ones', async () => {
    const run = await started(engine(), dispatch(7));
    for (let n = 0; n < 120; n++)
      world.github.dispatch(WORKER_FILE, { inputs: { ...workerRuns()[0].inputs, title: n } });
    expect(await poll(dispatch(7))).toMatchObject({ runId: run.runId });
  });

  test('live runs are those that opened a session on this engine', async () => {
    const first = await started(engine(), dispatch(7));
    await engine().start(followUp(first));
    await engines().codex.start(dispatch(8));
    expect(await engine().liveRuns(() => true)).toMatchObject([{ session: first.key, runId: first.runId }]);
  });

  test('a run that GitHub never started costs nothing, and one that lost its result has an unknown cost', async () => {
    const [never, lost] = [await started(engine(), dispatch(7)), await started(engine(), dispatch(8))];
    world.github.finishRun(workerRuns()[0], 'STARTUP_FAILURE');
    pass(30);
    artifactsOf(workerRuns()[1])[0].expired = true;
    expect(await poll(never)).toMatchObject({ state: 'failed', usage: { usd: 0 }, fault: fault('setup', 'billing') });
    const { usage, fault: said } = await poll(lost);
    expect([usage, said]).toEqual([{}, fault('setup', 'no result')]);
  });

  test('a run that is cancelled while it waits for a runner costs nothing, though its publish job runs', async () => {
    const run = await started(engine(), dispatch(7));
    await engine().cancel(run);
    uploadArtifact(workerRuns()[0], 'agent-pool-result', { 'result.json': '{"state":"failed","usage":{}}' });
    expect(await poll(run)).toMatchObject({ state: 'cancelled', usage: { usd: 0 } });
  });

  test('a download that fails is unknown, and not a run without a result', async () => {
    const run = await started(engine(), dispatch(7));
    pass(30);
    world.faults.answer('artifacts', { status: 200, headers: { 'content-type': 'application/zip' }, body: 'PK' });
    expect(await poll(run)).toMatchObject({ state: 'unknown', fault: { kind: 'outage' } });
    expect(await poll(run)).toMatchObject({ state: 'finished' });
  });

  test('a result cannot hand the pool someone else’s branch', async () => {
    const run = await started(engine(), dispatch(7));
    pass(30);
    const forged = { state: 'finished', usage: {}, branch: 'auto/issue-70' };
    uploadArtifact(workerRuns()[0], 'agent-pool-result', { 'result.json': JSON.stringify(forged) });
    expect(await poll(run)).toMatchObject({ state: 'finished', branch: undefined });
  });
});

describe('in a pool', () => {
  function poolWith(stages: string) {
    const pool = new Pool(world);
    pool.config = `follow-ups: off\nstages: ${stages}`;
    return pool;
  }
  const routes = (pool: Pool, item: number) => pool.record(item).dispatches.map((it) => `${it.stage} ${it.engine}`);

  test('with no Cursor key, hours of waiting for a runner are no stall', async () => {
    const pool = poolWith('{ default: { engine: claude } }');
    pool.settings = { cursorApiKey: undefined };
    worker.script = ({ stage }) => (stage === 'implement' ? { queuedMinutes: 150, minutes: 40 } : {});
    const issue = pool.ready();
    await pool.start();
    expect((await pool.drain({ every: 20 })).errors).toEqual([]);
    expect(routes(pool, issue)).toEqual(['implement claude', 'review claude']);
    expect(world.github.pullFor(`auto/issue-${issue}`)?.state).toBe('MERGED');
    expect(world.meter.log.filter(({ service }) => service === 'cursor')).toEqual([]);
  });

  test('each stage runs on its own engine, and an issue may choose another', async () => {
    const stages = '{ default: { engine: claude }, implement: { engine: codex }, review: { engine: cursor } }';
    const pool = poolWith(stages);
    const changes = { verdict: 'changes', summary: 'Add a test.' };
    world.cursor.script = ({ item, nth }) => (item === 1 && nth === 1 ? { answer: changes } : {});
    const usual = world.github.createIssue({ title: 'An idea', labels: ['agent:new'] }).number;
    const own = pool.ready({ body: '---\nengine: claude\n---\nText' });
    await pool.start();
    await pool.drain({ every: 15 });
    const route = ['classify claude', 'implement codex', 'review cursor', 'fix claude', 'review cursor'];
    expect(routes(pool, usual).slice(0, 5)).toEqual(route);
    expect(pool.record(own).dispatches[0]).toMatchObject({ engine: 'claude', model: 'sonnet' });
    expect(world.github.pulls.map(({ state }) => state)).toEqual(['MERGED', 'MERGED']);
  });

  test('a set-up step that hangs is cancelled by the pool before GitHub ends it, at no cost to the issue', async () => {
    const pool = poolWith('{ default: { engine: claude } }');
    worker.script = () => ({ outcome: 'hang' });
    const issue = pool.ready();
    await pool.start();
    const [run] = workerRuns();
    const result = { state: 'failed', usage: { usd: 0 }, fault: { kind: 'setup', message: 'A step failed.' } };
    uploadArtifact(run, 'agent-pool-result', { 'result.json': JSON.stringify(result) });
    await pool.tick(Number(run.inputs.minutes) - 10);
    await pool.tick(1);
    expect(pool.record(issue).dispatches[0].end.outcome).toBe('engine-fault');
    expect(world.github.issue(issue).labels).toEqual(['in-progress']);
  });

  test('the pull request of a run that lost its result is found, and merged', async () => {
    const pool = poolWith('{ default: { engine: claude } }');
    pool.ready();
    await pool.start();
    pass(40);
    artifactsOf(workerRuns()[0])[0].expired = true;
    await pool.drain({ every: 20 });
    expect(world.github.pulls.map(({ state }) => state)).toEqual(['MERGED']);
  });

  test('once its runs have paused it, one run at a time probes the engine', async () => {
    const pool = poolWith('{ default: { engine: claude } }');
    worker.refusal = { kind: 'setup', message: 'Check the secret AGENT_POOL_TOKEN.' };
    for (let issues = 0; issues < 3; issues++) pool.ready();
    await pool.start();
    await pool.drain({ every: 3, until: ({ troubles }) => troubles.claude?.until !== undefined });
    worker.script = () => ({ queuedMinutes: 60 });
    for (const minutes of [10, 1, 1]) await pool.tick(minutes);
    expect(workerRuns().filter(({ status }) => status !== 'COMPLETED')).toHaveLength(1);
  });

  test('a refused model key pauses the engine and costs the issue nothing', async () => {
    const pool = poolWith('{ default: { engine: claude } }');
    worker.refusal = { kind: 'auth', message: 'The key was refused.' };
    const issue = pool.ready();
    await pool.start();
    for (let ticks = 0; ticks < 20; ticks++) await pool.tick(3);
    // Three strikes, and then one probe after each pause of 8, 16 and 30 minutes.
    expect(worker.runs.length).toBeLessThanOrEqual(6);
    expect(world.github.issue(issue).labels).not.toContain('blocked');
    worker.refusal = undefined;
    await pool.drain({ every: 15 });
    expect(world.github.pulls[0].state).toBe('MERGED');
    expect(pool.record(issue).failures).toBe(0);
  });
});
