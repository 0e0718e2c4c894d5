import { cpSync, existsSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from '@jest/globals';
import { readAnswer } from '../../src/model/answers.js';
import type { StartRequest } from '../../src/model/engine.js';
import { WORKER_FILE } from '../../src/model/runner.js';
import { dispatch } from '../engines/contract.js';
import { createRig, type Rig, type Steps } from './rig.js';

const BRANCH = 'auto/issue-1';
const KEY = 'dummy-model-key-0123456789';
const SHAPED = `ghp_${'a1B2'.repeat(9)}`;

let rig: Rig;
beforeEach(async () => {
  rig = await createRig();
  rig.env = { GEMINI_API_KEY: KEY };
  rig.pool.ready({ title: 'Add a greeting' });
});

const request = (script: string, rest: Partial<StartRequest> = {}) =>
  dispatch(1, rest.stage, { program: { run: ['sh', '-ec', script, '-', '{prompt-file}', '{usage-file}'] }, ...rest });
const agent = (script: string, rest: Partial<StartRequest> = {}, steps: Steps = {}) =>
  rig.run('command', request(script, rest), steps);
const reasonOf = ({ text }: { text?: string }) => readAnswer('implement', text).answer.reason;
const changed = (branch = BRANCH) => rig.git('diff', '--name-only', `main...${branch}`).split('\n');

describe('work that is published', () => {
  test('commits and loose changes reach a pull request, as a bot, and the pool is woken', async () => {
    const script = `echo a > a.txt; git add a.txt; git commit -qm First; cp "$1" prompt.txt
      echo '{"usd": 0.25}' > "$2"; printf 'Done, @everyone.\\nFixes #9'`;
    const run = await agent(script, {}, { setUp: (folder) => writeFileSync(join(folder, 'set-up.log'), '') });
    expect(run).toMatchObject({ state: 'finished', branch: BRANCH, usage: { usd: 0.25 } });
    expect(changed()).toEqual(['a.txt', 'prompt.txt']);
    expect(rig.git('log', '--format=%an', `main..${BRANCH}`)).toBe('github-actions[bot]\ngithub-actions[bot]');
    expect(rig.git('show', `${BRANCH}:prompt.txt`)).toMatch(/^Task: pool-i1-implement-1\n.*Do not push/s);
    const { github } = rig.world;
    expect(github.pullFor(BRANCH)).toMatchObject({ title: 'Add a greeting', base: 'main', isDraft: false });
    expect(github.pullFor(BRANCH)?.body).toMatch(/^Closes #1\n.*\n\n {4}Done, @everyone.\n {4}Fixes #9\n$/s);
    expect(github.dispatches('agent-pool.yml')).toMatchObject([{ inputs: { action: 'tick' } }]);
  });

  test('a fix may merge a base that changed a workflow, and leave the merge for the worker to commit', async () => {
    rig.commit(BRANCH, { 'a.txt': 'ours\n' });
    rig.commit('main', { 'a.txt': 'theirs\n', '.github/workflows/new.yml': 'on: push\n' });
    const run = await agent('git merge origin/main || echo ours > a.txt', { stage: 'fix', branch: BRANCH });
    expect(run).toMatchObject({ state: 'finished', branch: BRANCH });
    expect(rig.git('rev-parse', `${BRANCH}^2`)).toBe(rig.git('rev-parse', 'main'));
  });

  test.each([
    ['ignores what the set-up steps left', 'echo build/ > .gitignore', ['.gitignore', 'a.txt']],
    ['ends while it looks at the base', 'git checkout -q origin/main', ['a.txt']],
  ])('commits are pushed when the agent %s, and GitHub is down for a while', async (_, script, paths) => {
    const setUp = (folder) => cpSync(join(folder, '.github'), join(folder, 'build'), { recursive: true });
    rig.world.faults.answer('git', 503, { times: 2 });
    await agent(`echo a > a.txt; git add a.txt; git commit -qm Work; ${script}`, {}, { setUp });
    expect(changed()).toEqual(paths);
  });

  test('the branch of an abandoned round is left as it is', async () => {
    const old = rig.commit(BRANCH, { 'old.txt': '' });
    const run = await agent('echo new > new.txt');
    expect(run.branch).toBe(`${BRANCH}-${run.runId}`);
    expect([rig.git('rev-parse', BRANCH), changed(run.branch)]).toEqual([old, ['new.txt']]);
  });

  test('after a timeout the work so far is pushed, with no pull request', async () => {
    const run = await agent('echo half > a.txt; sleep 600 & wait', { timeoutMinutes: 0.02 });
    expect(run).toMatchObject({ state: 'failed', branch: BRANCH });
    expect([run.fault, rig.world.github.pulls]).toEqual([undefined, []]);
  });

  test('a stage that only reads sees its branch, and none of the runner’s tokens, and pushes nothing', async () => {
    const head = rig.commit(BRANCH, { 'a.txt': 'to be reviewed\n' });
    const run = await agent('cat a.txt; env; echo x > b.txt', { stage: 'review', branch: BRANCH });
    expect(run.text).toMatch(/^to be reviewed\n.*GEMINI_API_KEY=\*\*\*\n/s);
    expect(run.text).not.toMatch(/INPUT_|ACTIONS_RUNTIME/);
    expect([run.branch, rig.git('rev-parse', BRANCH)]).toEqual([undefined, head]);
  });
});

describe('work that is held back', () => {
  const rebundle = (file: string, text: string) => (folder: string, workspace: string) => {
    writeFileSync(join(workspace, file), text);
    rig.git('-C', workspace, 'commit', '--all', '--message', 'More');
    rig.git('-C', workspace, 'bundle', 'create', join(folder, 'commits.bundle'), 'HEAD', '^origin/main');
  };
  const relink = (folder: string) => {
    rmSync(join(folder, 'commits.bundle'));
    symlinkSync(join(folder, 'outcome.json'), join(folder, 'commits.bundle'));
  };

  test.each([
    ['changes .github/workflows', rebundle('.github/workflows/ci.yml', 'on: push')],
    ['hold a GitHub token', rebundle('a.txt', SHAPED)],
    ['not a plain file', relink],
    ['git fetch failed', (folder) => truncateSync(join(folder, 'commits.bundle'), 200)],
  ])('a person is told where it is, and that: %s', async (why, tamper) => {
    const run = await agent('echo a > a.txt', {}, { tamper });
    expect([run.branch, rig.branches()]).toEqual([undefined, ['main']]);
    expect(reasonOf(run)).toMatch(new RegExp(`artifact agent-pool-work of \\S+/runs/${run.runId}\\..*${why}`));
  });

  test('a commit with a path into .git is not pushed', async () => {
    const tree = `(git ls-tree HEAD; printf '100644 blob %s\\t.GIT\\n' $(git rev-parse HEAD:README.md)) | git mktree`;
    const run = await agent(`git update-ref HEAD $(git commit-tree -p HEAD -m Odd $( ${tree} ))`);
    expect([reasonOf(run), rig.branches()]).toEqual([expect.stringContaining('into .git'), ['main']]);
  });

  test('a teammate’s push during the run is never overwritten', async () => {
    rig.commit(BRANCH, { 'a.txt': 'a' });
    const tamper = () => rig.commit(BRANCH, { 'theirs.txt': '' });
    const run = await agent('echo b > b.txt', { stage: 'fix', branch: BRANCH }, { tamper });
    expect([reasonOf(run), changed()]).toEqual([expect.stringContaining('git push failed'), ['a.txt', 'theirs.txt']]);
  });

  test('a key in any commit, even one that a later commit removes, reaches no artifact', async () => {
    const run = await agent('echo $GEMINI_API_KEY | tee k; git add k; git commit -qm Key; rm k');
    expect(reasonOf(run)).toContain('the value of GEMINI_API_KEY');
    expect(Object.keys(rig.handover)).toEqual(['outcome.json']);
    expect([rig.handover['outcome.json'], ...rig.log].join()).not.toContain(KEY);
  });

  test('an outcome that breaks the schema fails the run, at an unknown cost', async () => {
    const tamper = (folder) => writeFileSync(join(folder, 'outcome.json'), '{"state":"finished","usage":{"usd":-5}}');
    const { state, usage } = await agent('true', {}, { tamper });
    expect([state, usage]).toEqual(['failed', {}]);
  });

  test.each([
    ['handed nothing over', (folder) => rmSync(join(folder, 'outcome.json'))],
    ['AGENT_POOL_TOKEN', () => rig.world.faults.answer('git', 503, { times: Infinity })],
  ])('it is not the issue’s fault when the message says: %s', async (said, tamper) => {
    const { state, fault } = await agent('echo a > a.txt', {}, { tamper });
    expect([state, fault.message]).toEqual(['failed', expect.stringContaining(said)]);
  });

  test('a cancelled run pushes nothing', async () => {
    const cancel = new AbortController();
    const begun = join(rig.root, 'begun');
    const watch = setInterval(() => existsSync(begun) && cancel.abort(), 20);
    const run = await agent(`echo a > a.txt; touch ${begun}; sleep 30`, {}, { signal: cancel.signal });
    clearInterval(watch);
    expect([run.state, rig.branches()]).toEqual(['cancelled', ['main']]);
    expect(Object.keys(rig.handover)).toContain('commits.bundle');
  });
});

describe('runs that spend nothing', () => {
  test('a duplicate starts no agent', async () => {
    await rig.engine('command').start(request(`echo x >> ${rig.root}/starts; cat ${rig.root}/starts > starts.txt`));
    rig.world.github.dispatch(WORKER_FILE, { inputs: rig.queued()[0].inputs });
    await rig.runQueued();
    expect(rig.branches()).toEqual([BRANCH, 'main']);
    expect(JSON.parse(`${rig.handover['outcome.json']}`)).toEqual({ state: 'cancelled', usage: { usd: 0 } });
  });

  test('a review of a branch that is not in this repository fails, and is not the engine’s fault', async () => {
    const { state, usage, fault } = await agent('true', { stage: 'review', branch: 'in-a-fork' });
    expect([state, usage, fault]).toEqual(['failed', { usd: 0 }, undefined]);
  });

  test.each([
    ['A step before the agent failed', { setUp: () => false }],
    ['no-such-agent cannot be run', {}],
  ])('the pool, not the issue, is at fault when: %s', async (said, steps) => {
    const run = await agent('', { program: { run: ['no-such-agent'] } }, steps);
    const fault = { kind: 'setup', message: expect.stringContaining(said) };
    expect(run).toMatchObject({ state: 'failed', usage: { usd: 0 }, fault });
  });
});
