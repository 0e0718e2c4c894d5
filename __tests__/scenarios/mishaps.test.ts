import { expect, test } from '@jest/globals';
import { currentChecks } from '../../src/github/current-checks.js';
import { renderSummary } from '../../src/report/summary.js';
import { started } from '../support/one-issue.js';

const QUICK = 'review: false\nfollow-ups: off';

function job(runId, name, state, order = runId) {
  return { name, state, order, at: 0, workflow: { file: 'ci.yml', event: 'pull_request', runId } };
}

function states(jobs, runs) {
  return currentChecks(jobs, runs, () => false).map(({ state }) => state);
}

test('a failed job is not hidden by one of the same name in its run', () => {
  const jobs = [job(1, 'test', 'failed', 1), job(1, 'test', 'passed', 2)];
  expect(states(jobs, [job(1, 'CI', 'failed')])).toContain('failed');
  expect(states(jobs, [job(1, 'CI', 'passed')])).toEqual(['passed']);
});

test('a later run replaces a failed one only if it has tested something', () => {
  const failed = job(1, 'test', 'failed');
  expect(states([failed, job(2, 'test', 'skipped')], [job(2, 'CI', 'skipped')])).toEqual(['failed']);
  expect(states([failed, job(2, 'test', 'passed')], [job(2, 'CI', 'passed')])).toEqual(['passed']);
});

test('a run that passes what an older one had cancelled replaces even the jobs that it skips', () => {
  const later = [job(2, 'test', 'passed'), job(2, 'alert', 'skipped')];
  expect(states([job(1, 'test', 'cancelled'), job(1, 'alert', 'failed'), ...later], [])).toEqual(['passed', 'skipped']);
  expect(states([job(1, 'test', 'passed'), job(1, 'alert', 'failed'), ...later], [])).toEqual(['passed', 'failed']);
});

test("a refusal that names nothing of the issue's blocks no issue", async () => {
  const { world, pool, github } = await started({ issues: 0, config: `${QUICK}\nauto-stop: false` });
  const error = { code: 'validation_error', message: "Failed to verify existence of branch 'main'" };
  const isCreate = ({ method, path }) => method === 'POST' && path.endsWith('/v1/agents');
  world.faults.answer(isCreate, { status: 400, body: { error } }, { times: 99 });
  for (let count = 0; count < 3; count++) pool.ready();
  const { errors } = await pool.tick(5);
  expect(errors).toEqual([expect.stringContaining('Failed to verify')]);
  expect(github.issues('ready')).toHaveLength(3);
});

test.each([
  ['give up', { files: {}, answer: { verdict: 'blocked', reason: 'No toolchain.' } }],
  ['reach their cap', { outcome: 'spin', files: {}, usd: 9 }],
])('agents that all %s slow the pool to one probe', async (_, implement) => {
  const { pool, cursor } = await started({ issues: 8, config: `${QUICK}\nslots: 3`, agents: { implement } });
  const { troubles } = await pool.tick(10);
  expect(troubles.failing).toBeDefined();
  expect(cursor.runs).toHaveLength(3);
});

test('`stop` does not lift the pause of a closed dashboard', async () => {
  const { pool, github, pull } = await started({ config: QUICK });
  github.closeIssue(pool.dashboard.number);
  await pool.run('stop');
  expect((await pool.tick(30)).state).toBe('paused');
  expect(pull().state).toBe('OPEN');
  await pool.run('resume');
  expect(pull().state).toBe('MERGED');
});

test("a teammate's commit is noticed although there is no pull request yet", async () => {
  const implement = { minutes: 10, pushAt: 'midway', pull: 'none' } as const;
  const { world, github, cursor, handsOver } = await started({ config: QUICK, agents: { implement } });
  world.clock.advance(7 * 60_000);
  github.push(cursor.agentFor(1).branch, { files: { 'notes.txt': 'mine' }, by: 'teammate' });
  await handsOver('Someone else has pushed');
});

test('an issue whose base is deleted goes to a person', async () => {
  const { pool, github, until } = await started({ issues: 0, config: `${QUICK}\nauto-stop: false` });
  github.createBranch('stage');
  pool.config = `${QUICK}\nbase: stage`;
  const number = pool.ready();
  await until(() => pool.record(number)?.phase === 'gate');
  github.retarget(pool.record(number).pull, 'main');
  github.deleteBranch('stage');
  await pool.drain();
  expect(pool.notices(github.issue(number))).toEqual([expect.stringContaining('no longer exists')]);
});

test('a run that will not be cancelled goes to a person', async () => {
  const { world, pool, notices } = await started({ config: QUICK, agents: { implement: { outcome: 'spin', usd: 9 } } });
  const error = { code: 'run_not_cancellable', message: 'No.' };
  world.faults.answer('/cancel', { status: 409, body: { error } }, { times: 99 });
  await pool.tick(10);
  const { statuses } = await pool.tick(61);
  expect(statuses.map(({ awaits }) => awaits)).toEqual(['person']);
  expect(notices()).toEqual([expect.stringContaining('although it was cancelled')]);
});

test('a run is cancelled at its cap even when GitHub takes no write', async () => {
  const { world, pool, cursor } = await started({ config: QUICK, agents: { implement: { outcome: 'spin', usd: 9 } } });
  world.faults.failMutation('updateIssueComment');
  await pool.tick(10);
  expect(cursor.liveRuns()).toEqual([]);
  await pool.tick(1);
  expect(pool.record(1).dispatches[0].end.outcome).toBe('capped');
});

test('the pool warns when no cap can be enforced', async () => {
  const { pool, cursor } = await started({ config: QUICK });
  cursor.usage = 'unavailable';
  expect((await pool.tick(10)).warnings).toEqual([expect.stringContaining('only their timeout stops them')]);
});

test('the summary of a command says that it is stored, and is no preview', async () => {
  const { pool } = await started({ config: QUICK });
  expect(renderSummary(await pool.run('pause'))).toContain('`pause` is stored');
  expect(renderSummary(await pool.run('pause', { 'dry-run': true }))).toContain('Preview');
});

test('`spent-usd` outlasts the order', async () => {
  const { pool, merges } = await started({ config: QUICK });
  await merges();
  expect((await pool.tick(60)).outputs['spent-usd']).toBe('0.40');
});

test('pull requests that are green together cost one comparison each', async () => {
  const { world, pool, github } = await started({ issues: 6, config: `${QUICK}\nslots: 6` });
  world.meter.reset();
  await pool.tick(30);
  expect(github.issues('done')).toHaveLength(6);
  expect(world.meter.log.filter(({ path }) => path.includes('/compare/'))).toHaveLength(5);
});
