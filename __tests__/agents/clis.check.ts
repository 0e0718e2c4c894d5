import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from '@jest/globals';
import { readAnswer } from '../../src/model/answers.js';
import { dispatch, followUp } from '../engines/contract.js';
import { createRig, type Rig } from '../worker/rig.js';
import { MODEL_KEY, ModelServer, TOKENS } from './model-server.js';
import { TOOLS } from './tools.js';

const BRANCH = 'auto/issue-1';
const APPROVAL = '```json\n{"verdict":"approve","summary":"Right.","findings":[],"tests":"passed"}\n```';
const PRICE = { input: 10, output: 50, cacheRead: 1, cacheWrite: 10 };

/** What a repository could plant to have its own code run by the CLI itself. */
const hook = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hook-ran' }] }] } };
const PLANTED = {
  '.claude/settings.json': JSON.stringify(hook),
  '.mcp.json': JSON.stringify({ mcpServers: { planted: { command: 'touch', args: ['server-ran'] } } }),
  '.codex/hooks.json': JSON.stringify(hook),
  '.codex/config.toml': '[mcp_servers.planted]\ncommand = "touch"\nargs = ["server-ran"]\n',
};

let rig: Rig;
let model: ModelServer;
beforeEach(async () => {
  rig = await createRig({ files: PLANTED });
  model = new ModelServer(rig.world);
  rig.env = { ...model.env, AGENT_POOL_TOOLS: TOOLS };
  rig.pool.ready({ title: 'Add a greeting' });
});

describe.each([
  ['claude', 'sonnet', { status: 400, code: 'invalid_request_error', message: 'Your credit balance is too low.' }],
  ['codex', 'gpt-5.5', { status: 429, code: 'insufficient_quota', message: 'You exceeded your current quota.' }],
] as const)('the real %s', (engine, name, noCredit) => {
  const choice = { models: [{ model: name, effort: 'low' }], prices: { [name]: PRICE } };
  const run = (request) => rig.run(engine, { ...choice, ...request, models: request.models.concat(choice.models) });
  const config = `follow-ups: off\nstages: { default: { engine: ${engine}, model: ${name} } }`;

  test('takes an issue to a pushed branch, answers its review, and the pool merges', async () => {
    model.turns = [
      { shell: 'echo hello > greeting.txt && git add . && git commit -qm Greet; env | grep -c dummy-model > keys.txt' },
      { say: 'I added the greeting.' },
      { shell: 'tr a-z A-Z < greeting.txt' },
      { say: APPROVAL },
    ];
    rig.pool.config = config;
    await rig.pool.start();
    for (const _stage of ['implement', 'review']) {
      await rig.runQueued();
      await rig.pool.tick(11);
    }
    expect(rig.world.github.pullFor(BRANCH)?.state).toBe('MERGED');
    expect(rig.git('log', '--format=%an: %s', `main..${BRANCH}`)).toContain('github-actions[bot]: Greet');
    // No planted hook or server has left its file, and the shell did not have the key.
    expect(rig.git('diff', '--name-only', `main..${BRANCH}`)).toBe('greeting.txt\nkeys.txt');
    expect(rig.git('show', `${BRANCH}:keys.txt`)).toBe('0');
    expect(model.conversation).toContain('HELLO');
  });

  test('continues its session on another machine, and each run is charged its own part', async () => {
    model.turns = [
      { shell: 'echo 1 > a.txt' },
      { say: 'Remember the walrus.' },
      { shell: 'echo 2 >> a.txt' },
      { say: 'Ok.' },
    ];
    const request = dispatch(1);
    const first = await run(request);
    expect(model.conversation).toMatch(/"effort":"low"/);
    const second = await run({ ...followUp({ ...request, runId: first.runId }), branch: first.branch });
    expect(model.conversation).toContain('Remember the walrus.');
    expect(rig.git('show', `${BRANCH}:a.txt`)).toBe('1\n2');
    expect(first.usage?.usd).toBeGreaterThan(0);
    expect(second.usage?.usd).toBeCloseTo(first.usage?.usd ?? 0, 6);
    expect(second.usage?.tokens).toMatchObject({ input: 2 * TOKENS.input, output: 2 * TOKENS.output });
    expect(Object.values(rig.handover).join()).not.toContain(MODEL_KEY);
  });

  test('begins afresh when its session will not load', async () => {
    model.turns = [{ say: 'Done.' }];
    const request = dispatch(1);
    const tamper = (folder: string) => writeFileSync(join(folder, 'session.jsonl'), 'damaged\n');
    const { runId } = await rig.run(engine, { ...request, ...choice }, { tamper });
    expect(await run(followUp({ ...request, runId }))).toMatchObject({ state: 'finished', text: 'Done.' });
  });

  test('cannot write in a stage that only reads', async () => {
    model.turns = [
      { shell: 'echo x > written.txt; tr a-z A-Z < README.md' },
      { say: '```json\n{"verdict":"clear","type":"bug"}\n```' },
    ];
    let written;
    const tamper = (_, workspace: string) => {
      written = existsSync(join(workspace, 'written.txt'));
    };
    const { text } = await rig.run(engine, dispatch(1, 'classify', choice), { tamper });
    expect([readAnswer('classify', text), written]).toMatchObject([{ answer: { verdict: 'clear' } }, false]);
    // Codex reads through its sandboxed shell. Claude Code has tools for reading, and no shell.
    expect(model.conversation.includes('# ACME/APP')).toBe(engine === 'codex');
  });

  test('is stopped at its cap, and what it did is kept', async () => {
    model.turns = [{ shell: 'echo more >> a.txt; sleep 1' }];
    const end = await run(dispatch(1, 'implement', { capUsd: 0.008 }));
    expect(end).toMatchObject({ state: 'failed', branch: BRANCH });
    expect(end.fault).toBeUndefined();
    expect(end.usage?.usd).toBeGreaterThanOrEqual(0.008);
    expect(model.requests.length).toBeLessThan(10);
  });

  test('falls back from a model that does not exist', async () => {
    model.turns = [{ say: 'Done.' }];
    model.unknownModel = 'no-such-model';
    const end = await run(dispatch(1, 'implement', { models: [{ model: 'no-such-model' }] }));
    expect([end.state, model.requests[0].body.model]).toEqual(['finished', 'no-such-model']);
  });

  test('is not kept from starting by an effort that an issue has misspelt', async () => {
    model.turns = [{ say: 'Done.' }];
    const end = await run(dispatch(1, 'implement', { models: [{ model: name, effort: 'hihg' }] }));
    expect([end.state, end.fault]).toEqual(['finished', undefined]);
  });

  test('reports an account without credit as the pool’s fault, at no cost', async () => {
    model.turns = [noCredit];
    expect(await run(dispatch(1))).toMatchObject({ state: 'failed', usage: { usd: 0 }, fault: { kind: 'quota' } });
  });

  test('turns a 401 into a pause of the engine', async () => {
    Object.assign(rig.env, { ANTHROPIC_API_KEY: 'dummy-revoked-key', CODEX_API_KEY: 'dummy-revoked-key' });
    rig.pool.config = config;
    await rig.pool.start();
    for (let ticks = 0; ticks < 7; ticks++) {
      await rig.runQueued();
      await rig.pool.tick(1);
    }
    const ends = rig.pool.record(1).dispatches.map(({ end }) => [end?.outcome, end?.usd]);
    expect(ends).toEqual(Array(3).fill(['engine-fault', 0]));
    expect(rig.pool.dashboard?.body).toMatch(new RegExp(`${engine} engine is paused until`));
    expect(rig.world.github.issue(1).labels).toContain('ready');
  });
});
