import { expect, test } from '@jest/globals';
import { BROKEN, started } from '../support/one-issue.js';
import { moveBranch } from '../world/github/branches.js';

test('case 15: a commit that lands just before the merge is not merged', async () => {
  const { world, github, pull, handsOver } = await started();
  const late = world.faults.before('mergePullRequest', () => github.push(pull().head, { files: { b: 'b' } }));
  await handsOver('Someone else has pushed');
  expect(late.hits).toBe(1);
});

test.each([
  ['conflict', ({ item }) => ({ files: { 'shared.ts': `${item}` } })],
  ['behind', ({ item }) => ({ files: { 'shared.ts': 'same', [`${item}.ts`]: 'own' } })],
])('case 21: of two that touch one file, the second is updated and tested again (%s)', async (cause, implement) => {
  const { pool, pull, merges } = await started({ issues: 2, agents: { implement } });
  await merges(1, 2);
  expect(pool.record(2).dispatches.flatMap((run) => (run.stage === 'fix' ? run.cause : []))).toEqual([cause]);
  const stages = pool.record(2).dispatches.map(({ stage }) => stage);
  expect(stages.slice(stages.indexOf('fix'))).toContain('review');
  expect(pull(2).headCommit.runs.map(({ conclusion }) => conclusion)).toEqual(['SUCCESS']);
});

test('an update that pushes nothing is not tried ten times', async () => {
  const agents = { fix: { files: {}, mergesBase: false } };
  const { pool, github, runs, handsOver } = await started({ rules: { strict: true }, agents });
  await pool.tick(5);
  github.setFile('other.ts', 'moved');
  await handsOver('is behind');
  expect(runs('fix')).toHaveLength(3);
});

const files = { 'a.test.ts': "test('a', () => {});\n", '.github/CODEOWNERS': 'owners' };
const many = Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`a/${n}.ts`, `${n}`]));
test.each([
  ['removes the test file', { implement: BROKEN, fix: { files: { 'a.test.ts': null, 'src/a.ts': 'ok' } } }],
  ['skips a test', { implement: { files: { 'a.test.ts': "test.skip('a', () => {});\n" } } }],
  ['protected path .github/CODEOWNERS', { implement: { files: { '.github/CODEOWNERS': null, moved: 'owners' } } }],
  ['protected path z/key', { implement: { files: { ...many, 'z/key': 'key' } } }],
])('case 23: a person merges after "%s"', async (words, agents) => {
  const { handsOver } = await started({ files, agents, config: "protected-paths: ['.github/**', z/]" });
  await handsOver(words);
});

test("case 24: a stranger's pull request is neither adopted nor merged", async () => {
  const { pool, github, merges } = await started();
  const second = pool.ready();
  const body = `Closes #1\nCloses #${second}`;
  await pool.tick(0);
  const theirs = github.openPull({ head: 'fix', fork: true, by: 'stranger', body, files: { x: 'x' } });
  await pool.tick(5);
  const twin = github.openPull({ head: pool.record(1).branch, fork: true, by: 'stranger', body, files: { y: 'y' } });
  await merges(1, second);
  expect([theirs.state, twin.state, theirs.labels, twin.labels]).toEqual(['OPEN', 'OPEN', [], []]);
});

test('case 25: a required approval is asked for once, and merges after a stop', async () => {
  const { pool, github, pull, handsOver } = await started({ rules: { approvals: 1 } });
  await handsOver("needs a person's approval");
  github.approve(pull().number);
  await pool.tick(600);
  expect([pull().state, pull().reviews.length]).toEqual(['MERGED', 1]);
});

test('merge: human leaves the merge to a person, and then tidies up', async () => {
  const { pool, github, pull, handsOver } = await started({ config: 'merge: human\nafter-merge: [agent-pool.yml]' });
  await handsOver('merge it yourself');
  github.mergePull(pull().number);
  await pool.tick(1);
  expect(github.issue(1).labels).toEqual(['done']);
  expect(github.dispatches()).toEqual([]);
});

test.each([
  ['SQUASH', {}],
  ['MERGE', { config: 'merge: merge' }],
  ['REBASE', { mergeMethods: ['MERGE', 'REBASE'], rules: { linearHistory: true } }],
  ['MERGE', { rules: { kind: 'ruleset', mergeMethods: ['MERGE'] } }],
])('merges by %s under %j', async (method, options) => {
  const { pool, pull, merges } = await started(options);
  await merges();
  expect(pool.log.join('\n')).toContain(`by ${method.toLowerCase()}`);
  expect(pull().mergeCommit.parents).toHaveLength(method === 'MERGE' ? 2 : 1);
});

test.each([
  ['does not allow rebase', { config: 'merge: rebase', mergeMethods: ['SQUASH'] }],
  ['may not use the merge queue', { rules: { mergeQueue: true } }],
])('hands over with "%s"', async (words, options) => {
  await (await started(options)).handsOver(words);
});

test('an App goes through the merge queue', async () => {
  const { pull, merges } = await started({ app: true, rules: { mergeQueue: true, requiredChecks: ['test'] } });
  await merges();
  expect(pull().mergedBy).toBe('pool-app[bot]');
});

test('a pull request that the merge queue keeps dropping goes to a person', async () => {
  const { pool, github, handsOver } = await started({ app: true, rules: { mergeQueue: true } });
  await pool.tick(5);
  github.setFile('base.ts', 'BROKEN', { by: 'github-actions[bot]' });
  await handsOver('turned down by GitHub 3 times');
});

test("a merge that GitHub keeps refusing goes to a person, in GitHub's words", async () => {
  const { world, handsOver } = await started();
  const refusal = { type: 'UNPROCESSABLE', message: 'Commits must be signed', times: Infinity };
  const fault = world.faults.failMutation('mergePullRequest', refusal);
  await handsOver('Commits must be signed');
  expect(fault.hits).toBe(3);
});

test('an unresolved conversation that the rules forbid is waited for', async () => {
  const { pool, github, pull, handsOver } = await started({ rules: { conversationResolution: true } });
  await pool.tick(5);
  const thread = github.addThread(pull().number, { path: 'a', body: 'Why?' });
  await handsOver('Resolve its conversations');
  github.resolveThread(thread);
  await pool.tick(1);
  expect(pull().state).toBe('MERGED');
});

test('unknown mergeability is waited out', async () => {
  const { pool, pull, merges } = await started({ mergeableDelayMs: 40 * 60_000 });
  for (const minutes of [15, 10, 10]) await pool.tick(minutes);
  expect(pull().state).toBe('OPEN');
  await merges();
});

test('a merge into another base closes the issue, deletes the branch and dispatches after-merge once', async () => {
  const deploy = { file: 'deploy.yml', on: ['workflow_dispatch'] };
  const { pool, github, merges } = await started({ issues: 0, ci: [{}, deploy] });
  const main = github.createBranch('stage');
  pool.config = 'base: stage\nafter-merge: [deploy.yml]';
  const item = pool.ready();
  await pool.start();
  await merges(item);
  expect([...github.branches.keys()]).toEqual(['main', 'stage']);
  expect(github.commitAt('main')).toBe(main);
  expect(github.dispatches('deploy.yml').map(({ ref }) => ref)).toEqual(['stage']);
});

test('slot-release: pr opens up to max-open-prs, and live agents stay within the slots', async () => {
  const config = 'slots: 2\nslot-release: pr\nmax-open-prs: 4';
  const { pool, github, cursor } = await started({ issues: 6, config, ci: [{ jobs: [{ durationMs: 1_800_000 }] }] });
  const peaks = { live: 0, open: 0 };
  await pool.drain({
    until: ({ state }) => {
      peaks.live = Math.max(peaks.live, cursor.liveRuns().length);
      peaks.open = Math.max(peaks.open, github.pulls.filter((pull) => pull.state === 'OPEN').length);
      return state === 'stopped';
    },
  });
  expect(peaks).toEqual({ live: 2, open: 4 });
  expect(github.issues('done')).toHaveLength(6);
});

test('what a force-push removed from the base is not merged back', async () => {
  const { pool, github } = await started({ issues: 0, config: 'review: false' });
  const clean = github.commitAt('main');
  github.setFile('leak.txt', 'Not meant to be here.');
  pool.ready();
  await pool.start();
  await pool.tick(6);
  moveBranch(github, 'main', clean);
  await pool.tick(30);
  expect([github.commitAt('main'), pool.record(2).needs]).toEqual([clean, expect.stringContaining('force-push')]);
});
