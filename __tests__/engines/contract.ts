import { describe, expect, test } from '@jest/globals';
import { v5 as uuid } from 'uuid';
import type { Engine, Run, StartRequest } from '../../src/model/engine.js';
import type { Stage } from '../../src/model/stage.js';
import { MINUTE } from '../../src/model/time.js';
import type { World } from '../world/world.js';

/** What the contract needs of an engine's simulated service. Each test gets a fresh world. */
export interface Subject {
  world(): World;
  /** A new engine object, as another process would make. */
  engine(): Engine;
  /** Every run from now on takes ten minutes, costs $0.50 and ends this way. */
  script(run: { fails?: boolean; text?: string }): void;
  runCount(): number;
  /** The next start takes effect, but its caller hears nothing. */
  loseStartReply(): void;
  revokeCredentials(): void;
}

export function dispatch(item: number, stage: Stage = 'implement', rest: Partial<StartRequest> = {}): StartRequest {
  const name = rest.name ?? `pool-i${item}-${stage}-1`;
  const key = uuid(name, uuid.URL);
  const limits = { capUsd: 5, timeoutMinutes: 45 };
  return {
    key,
    session: key,
    name,
    item,
    stage,
    prompt: `Task: ${name}`,
    models: [],
    base: 'main',
    ...limits,
    ...rest,
  };
}

export function followUp(previous: StartRequest, stage: Stage = 'fix'): StartRequest {
  return dispatch(previous.item, stage, { session: previous.session, afterRunId: previous.runId });
}

export async function started(engine: Engine, request: StartRequest) {
  return { ...request, runId: (await engine.start(request)).runId };
}

export function engineContract(subject: Subject): void {
  const start = (request: StartRequest) => started(subject.engine(), request);
  const poll = async (request: StartRequest) => (await subject.engine().poll([request]))[0] as Run;
  const pass = (minutes: number) => subject.world().clock.advance(minutes * MINUTE);

  async function finished(request: StartRequest) {
    subject.script({});
    const run = await start(request);
    pass(11);
    return run;
  }

  describe('the engine contract', () => {
    test('a run goes from live to finished, with its message, branch and cost', async () => {
      subject.script({ text: 'All done.' });
      const run = await start(dispatch(7));
      pass(5);
      expect(await poll(run)).toMatchObject({ state: 'running', runId: run.runId });
      pass(6);
      const end = await poll(run);
      expect(end).toMatchObject({ state: 'finished', text: 'All done.', usage: { usd: 0.5 } });
      expect(end.url).toMatch(/^https:/);
      expect(subject.world().github.pullFor(end.branch ?? '')).toMatchObject({ base: 'main', state: 'OPEN' });
    });

    test('a failed run shows its cost and no branch', async () => {
      subject.script({ fails: true });
      const run = await start(dispatch(7));
      pass(11);
      const end = await poll(run);
      expect([end.state, end.usage?.usd, end.branch]).toEqual(['failed', 0.5, undefined]);
    });

    test('case 3: starts under one key, at once or later, yield one run', async () => {
      const [first, second] = await Promise.all([start(dispatch(7)), start(dispatch(7))]);
      pass(60);
      const third = await start(dispatch(7));
      expect([second.runId, third.runId]).toEqual([first.runId, first.runId]);
      expect(subject.runCount()).toBe(1);
    });

    test('case 2: a start whose reply is lost adopts its run', async () => {
      subject.loseStartReply();
      const run = await start(dispatch(7));
      expect(await poll(dispatch(7))).toMatchObject({ runId: run.runId });
      expect(subject.runCount()).toBe(1);
    });

    test('a poll answers in order, finds a run by its key, and knows what never started', async () => {
      const [seven, nine] = [await start(dispatch(7)), await start(dispatch(9))];
      const polls = await subject.engine().poll([nine, dispatch(8), dispatch(7)]);
      expect(polls).toMatchObject([{ runId: nine.runId }, { state: 'missing' }, { runId: seven.runId }]);
    });

    test('a continuation is a run of its own, on the same branch, even after archiving', async () => {
      const first = await finished(dispatch(7));
      await subject.engine().archive(first.session);
      await subject.engine().archive(first.session);
      expect(await poll(followUp(first))).toEqual({ state: 'missing' });
      const { branch } = await poll(first);
      const second = await finished({ ...followUp(first), branch });
      expect(await poll(followUp(first))).toMatchObject({ runId: second.runId, branch, usage: { usd: 0.5 } });
      expect(subject.world().github.pullFor(branch ?? '')?.headCommit.message).toContain(second.name);
    });

    test('a continuation that is raced, repeated or loses its reply yields one run', async () => {
      const next = followUp(await finished(dispatch(7)));
      subject.loseStartReply();
      const [one, other] = await Promise.all([start(next), start(next)]);
      pass(60);
      expect([other.runId, (await start(next)).runId]).toEqual([one.runId, one.runId]);
      expect(subject.runCount()).toBe(2);
    });

    test('a stage that only reads leaves the repository as it was', async () => {
      const { branch } = await poll(await finished(dispatch(7)));
      const { github } = subject.world();
      const commits = github.commits.size;
      expect(await poll(await finished(dispatch(7, 'review', { branch })))).toMatchObject({ state: 'finished' });
      expect([github.commits.size, github.pulls.length]).toEqual([commits, 1]);
    });

    test('a cancelled run stops, and cancelling it again is harmless', async () => {
      const run = await start(dispatch(7));
      await subject.engine().cancel(run);
      await subject.engine().cancel(run);
      pass(60);
      expect(await poll(run)).toMatchObject({ state: 'cancelled' });
      expect(subject.world().github.pulls).toEqual([]);
    });

    test('bad credentials are an auth fault, and never make a run look missing', async () => {
      const run = await start(dispatch(7));
      expect(await subject.engine().check([])).toEqual([]);
      subject.revokeCredentials();
      expect(await poll(run)).toMatchObject({ state: 'unknown', fault: { kind: 'auth' } });
      await expect(start(dispatch(8))).rejects.toMatchObject({ kind: 'auth' });
      await expect(subject.engine().check([])).rejects.toMatchObject({ kind: 'auth' });
      expect(subject.runCount()).toBe(1);
    });
  });
}
