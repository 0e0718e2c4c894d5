import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { readEnvironment } from '../../src/cli/environment.js';
import { parseConfig } from '../../src/config/parse.js';
import { enginesOf } from '../../src/model/config.js';
import { WORKER_PATH } from '../../src/model/runner.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { ROOT, runNode } from '../support/process.js';
import { scenario } from '../support/scenario.js';
import { WORKER_WORKFLOW } from '../world/worker/worker.js';

const { bin, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const WORKFLOW = '.github/workflows/agent-pool.yml';
const SHIPPED = readFileSync(join(ROOT, 'src/cli/templates/workflow.yml'), 'utf8');
const NO_KEY = { env: { CURSOR_API_KEY: undefined } };

const scratch = mkdtempSync(join(tmpdir(), 'agent-pool-cli-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function folder(remote?: string) {
  const path = mkdtempSync(join(scratch, 'folder-'));
  const git = (...args) => execFileSync('git', args, { cwd: path, env: { PATH: process.env.PATH }, stdio: 'ignore' });
  if (remote) git('init');
  if (remote) git('remote', 'add', 'origin', remote);
  return path;
}
const clone = folder('git@github.com:acme/app.git');

/** A world with the shipped workflow, and the command as a maintainer runs it in a clone. */
async function terminal({ files = {}, ...options } = {}) {
  const made = await scenario({ ...options, files: { [WORKFLOW]: SHIPPED, ...files } });
  const { world, github, cursor } = made;
  const cli = (line: string, { env = {}, cwd = clone, node = [] } = {}) =>
    runNode(world, [...node, join(ROOT, bin['agent-pool']), ...line.split(' ')], {
      cwd,
      env: {
        ...{ GH_TOKEN: github.tokens.pat, GITHUB_API_URL: world.url },
        ...{ CURSOR_API_KEY: cursor.apiKey, CURSOR_API_URL: cursor.url, ...env },
      },
    });
  const json = async (line: string, options = {}) => JSON.parse((await cli(`${line} --json`, options)).stdout);
  return { ...made, cli, json };
}

test('--help and --version need no repository, and bad usage is refused before any request', async () => {
  const { cli, world } = await terminal();
  const bare = { cwd: folder(), env: { GH_TOKEN: undefined } };
  expect(await cli('--version', bare)).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
  expect(await cli('--help', bare)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/why <issue>.*Exit codes/s),
  });
  const refusals: [string, RegExp, object?][] = [
    ['stauts', /Did you mean status/],
    ['why seven', /"seven" is not an issue's number/],
    ['start --until soon --budget-usd -5', /--until is "soon".*\n--budget-usd is "-5"/],
    ['ledger --since never', /--since is "never"/],
    ['tick --watch', /--watch needs --live/],
    ['status', /no git remote/, bare],
  ];
  for (const [line, words, options] of refusals) {
    expect(await cli(line, options)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(words) });
  }
  expect(world.meter.log).toEqual([]);
});

test("init writes at the repository's root, offline, and overwrites nothing", async () => {
  const { cli, json, world } = await terminal();
  const root = folder('https://github.com/acme/app');
  mkdirSync(join(root, 'src'));
  const first = await cli('init', { cwd: join(root, 'src'), env: { GH_TOKEN: undefined } });
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining(`Wrote ${WORKFLOW}`) });
  expect(readFileSync(join(root, WORKFLOW), 'utf8')).toBe(SHIPPED);

  writeFileSync(join(root, WORKFLOW), 'mine');
  rmSync(join(root, '.github/agent-pool.yml'));
  expect((await json('init', { cwd: root })).files.map(({ created }) => created)).toEqual([false, true]);
  expect(readFileSync(join(root, WORKFLOW), 'utf8')).toBe('mine');
  expect(world.meter.log).toEqual([]);
});

test.each(['claude', 'codex', 'command'])('init --engine %s adds the worker, and a config for it', async (engine) => {
  const { cli } = await terminal();
  const root = folder('https://github.com/acme/app');
  expect(await cli(`init --engine ${engine}`, { cwd: root })).toMatchObject({ code: 0 });
  expect(readFileSync(join(root, WORKER_PATH), 'utf8')).toBe(WORKER_WORKFLOW);
  expect(enginesOf(parseConfig(readFileSync(join(root, '.github/agent-pool.yml'), 'utf8'), 'init'))).toEqual([engine]);
});

test.each([
  'acme/app.js',
  'https://github.com/acme/app.js/',
  'https://user:dummy@github.com/acme/app.js.git',
  'ssh://git@ssh.github.com:443/acme/app.js.git',
  'git@github.com:acme/app.js.git',
  'work:acme/app.js',
])('%s names the repository', async (address) => {
  const env = { GITHUB_TOKEN: ' dummy\n', GH_TOKEN: '' };
  expect(await readEnvironment(env, address)).toMatchObject({ repository: 'acme/app.js', token: 'dummy' });
});

test('a repository on another host is never looked for on github.com', async () => {
  const reading = readEnvironment({ GH_TOKEN: 'dummy' }, 'git@git.example.com:acme/app.git');
  await expect(reading).rejects.toThrow('is on git.example.com. Set GITHUB_API_URL');
});

test("the token comes from gh, for the API's host, and a missing or bad one is named", async () => {
  const { cli, github } = await terminal();
  const tools = folder();
  const options = { env: { GH_TOKEN: undefined, PATH: tools } };
  expect(await cli('ledger -R acme/app', options)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Set GH_TOKEN/),
  });

  const script = `#!/bin/sh\n[ "$*" = "auth token --hostname 127.0.0.1" ] && echo ${github.tokens.pat}\n`;
  writeFileSync(join(tools, 'gh'), script, { mode: 0o755 });
  expect(await cli('ledger -R acme/app', options)).toEqual({
    code: 0,
    stdout: 'No dispatch in this period.\n',
    stderr: '',
  });

  const refused = await cli('status', { env: { GH_TOKEN: 'ghp_dummy_revoked' } });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/Bad credentials. Check GH_TOKEN/) });
});

test('doctor passes a healthy repository, and exits 3 on an error', async () => {
  const { cli, pool, github } = await terminal();
  pool.ready();
  const healthy = await cli('doctor', NO_KEY);
  expect(healthy).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Ready: no fault.*#1 Add a thing.*no key/s),
  });
  github.setFile('.github/agent-pool.yml', 'slots: 0');
  const broken = await cli('doctor --json');
  expect([broken.code, JSON.parse(broken.stdout).findings]).toMatchObject([3, [{ check: 'config' }]]);
});

test('commands dispatch the workflow with what was typed, and print the run', async () => {
  const { cli, github } = await terminal();
  const printed = [];
  for (const line of ['start --until 3d --budget-usd $200 --max-slots 2', 'pause', 'resume', 'stop --json']) {
    printed.push((await cli(line)).stdout);
  }
  const runs = github.dispatches('agent-pool.yml');
  expect(runs.map(({ inputs }) => inputs)).toEqual([
    { action: 'start', until: '3d', 'budget-usd': '$200', 'max-slots': '2' },
    ...['pause', 'resume', 'stop'].map((action) => ({ action })),
  ]);
  expect(printed).toEqual(runs.map(({ id }) => expect.stringContaining(`/acme/app/actions/runs/${id}`)));
  const missing = await cli('stop --workflow other.yml');
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining('has no workflow other.yml') });
});

test('status and why explain every issue, without a Cursor key and without writing', async () => {
  const { cli, json, pool, github, world } = await terminal({ files: { '.github/agent-pool.yml': 'slots: 1' } });
  pool.ready({ title: 'Red \u001b[31m\u009b\u202e\nNeeds a person' });
  for (let count = 0; count < 40; count++) pool.ready();
  const held = pool.ready({ body: 'Depends on #1' });
  const unapproved = pool.ready({ by: 'stranger' });
  const blocked = github.createIssue({ labels: ['blocked'] }).number;
  const plain = github.createIssue().number;
  const closed = github.createIssue({ closed: 'NOT_PLANNED' }).number;
  await pool.start();
  world.meter.reset();

  const status = await cli('status', NO_KEY);
  expect(status).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('running, with 1 of 1 slot') });
  expect(status.stdout).toContain('In flight (1)\n  #1 Red [31m Needs a person\n');
  const raw = (await cli('status --json', NO_KEY)).stdout;
  expect(raw + status.stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(JSON.parse(raw).inFlight[0].title).toBe(github.issue(1).title);

  expect(await json('why 1', NO_KEY)).toMatchObject({ state: 'in-flight', agentUrl: expect.any(String) });
  expect((await cli('why #41', NO_KEY)).stdout).toContain('queued: It is number 40 of');
  expect(await json(`why ${held}`)).toMatchObject({ state: 'held', reason: expect.stringContaining('#1') });
  expect(await json(`why ${unapproved}`)).toMatchObject({ state: 'held', reason: expect.stringContaining('stranger') });
  expect(await json(`why ${blocked}`)).toMatchObject({ state: 'blocked' });
  expect(await json(`why ${plain}`)).toMatchObject({ state: 'not-labelled' });
  expect(await json(`why ${closed}`)).toMatchObject({
    state: 'closed',
    reason: expect.stringContaining('not planned'),
  });
  expect(await cli('why 999')).toMatchObject({ code: 3, stdout: expect.stringContaining('no such issue') });
  expect(world.meter.writes).toBe(0);
});

test('tick is dry unless it is live, drains a backlog, and the ledger is rebuilt from GitHub', async () => {
  const { cli, json, pool, github, world } = await terminal();
  const issues = [pool.ready(), pool.ready(), pool.ready({ body: 'Depends on #1' })];
  await pool.start({ watch: 12 });
  world.meter.reset();
  expect((await cli('tick')).stdout).toMatch(/with 0 of 5 slots.*A tick would do \(2\).*Nothing was written/s);
  expect(await json('why 1')).toMatchObject({ state: 'starting' });
  expect((await cli('status', NO_KEY)).stdout).toMatch(/in use.\nStarted by.*Warnings\n {2}CURSOR_API_KEY is not set/s);
  expect(await cli('tick --live', NO_KEY)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('CURSOR_API_KEY'),
  });
  expect(world.meter.writes).toBe(0);

  expect(await json('tick --live')).toMatchObject({ ticks: 1, active: 2 });
  const drained = await json('tick --live --watch');
  expect(drained).toMatchObject({ state: 'stopped', errors: [] });
  expect(issues.map((number) => github.issue(number).state)).toEqual(['CLOSED', 'CLOSED', 'CLOSED']);
  expect(github.dispatches('agent-pool.yml')).toHaveLength(1);
  expect((await cli('why 3')).stdout).toMatch(/closed as completed. Pull request #\d+ was merged/);

  const ledger = async (line) => (await cli(`${line} --json`, NO_KEY)).stdout.split('\n').slice(0, -1).map(JSON.parse);
  const first = await ledger('ledger');
  expect(new Set(first.map(({ issue }) => issue))).toEqual(new Set(issues));
  expect(first.reduce((sum, { usd }) => sum + usd, 0)).toBeCloseTo(drained.spend.orderUsd);

  world.clock.advance(3 * DAY);
  const later = pool.ready();
  await pool.start();
  world.clock.advance(HOUR);
  expect(await ledger('ledger')).toMatchObject([{ issue: later, outcome: 'running' }]);
  expect(await ledger('ledger --since 4d')).toMatchObject([...first, { issue: later }]);
  expect((await cli('ledger --all')).stdout).toMatch(
    new RegExp(`^Started .*#1 +implement.* for ${first.length + 1} runs`, 's'),
  );
});

test('a terminal is shown progress, which is cleared before the answer', async () => {
  const { cli } = await terminal();
  const { stderr, stdout } = await cli('status', {
    node: ['--import', 'data:text/javascript,process.stderr.isTTY=true'],
  });
  expect(stderr).toMatch(/\d+s Observe/);
  expect(stderr.endsWith('\r\u001b[K')).toBe(true);
  expect(stdout).toContain('acme/app is stopped');
});
