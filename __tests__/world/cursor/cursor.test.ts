import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { MINUTE } from '../../../src/model/time.js';
import { createWorld, type World } from '../world.js';

let world: World;
beforeEach(async () => {
  world = await createWorld();
});
afterEach(() => world.close());

const slow = { id: 'composer-2.5', params: [{ id: 'fast', value: 'false' }] };

async function call(path, body?) {
  const init = body && { method: 'POST', body: JSON.stringify(body) };
  const headers = { authorization: `Bearer ${world.cursor.apiKey}` };
  const response = await fetch(`${world.cursor.url}/v1${path}`, { ...init, headers });
  return { status: response.status, ...((await response.json()) as object) };
}

function create(fields = {}) {
  const repos = [{ url: 'https://github.com/acme/app' }];
  return call('/agents', { name: 'pool-i7-implement-1', prompt: { text: 'Go.' }, model: slow, repos, ...fields });
}

async function runFor(minutes, behaviour, fields?) {
  world.cursor.script = () => behaviour;
  await create(fields);
  world.clock.advance(minutes * MINUTE);
  return world.cursor.runs[0];
}

test.each([
  ['ready', [{ base: 'main', isDraft: false, body: expect.stringContaining('Closes #7') }]],
  ['draft', [{ isDraft: true }]],
  ['wrong-base', [{ base: 'elsewhere' }]],
  ['no-closing-line', [{ body: expect.not.stringContaining('#7') }]],
  ['none', []],
])('the pull request can be %s', async (pull, expected) => {
  await runFor(20, { pull });
  expect(world.github.pulls).toMatchObject(expected);
});

test.each([
  [{ outcome: 'error' }, 'ERROR', 0.4, []],
  [{ outcome: 'error', pushAt: 'midway' }, 'ERROR', 0.4, [expect.stringMatching(/^cursor\//)]],
  [{ outcome: 'hang' }, 'RUNNING', 0.2, []],
  [{ outcome: 'spin' }, 'RUNNING', 2, []],
  [{ files: {} }, 'FINISHED', 0.4, []],
  [{ pushesToBase: true }, 'FINISHED', 0.4, ['main']],
])('after 100 minutes, %j is %s and has cost $%d', async (behaviour, status, usd, pushedTo) => {
  expect(await runFor(100, behaviour)).toMatchObject({ status, usd });
  const pushed = [...world.github.branches].filter(([, { tree }]) => 'src/issue-7.ts' in tree);
  expect([pushed.map(([name]) => name), world.github.pulls.length]).toEqual([pushedTo, 0]);
});

test('a model without parameters is fast and costs six times more; part of a variant is refused', async () => {
  expect((await runFor(20, {}, { model: { id: 'composer-2.5' } })).usd).toBeCloseTo(2.4);
  expect(await create({ model: { ...slow, id: 'grok-4.6' } })).toMatchObject({ error: { code: 'validation_error' } });
});

test('a follow-up takes its task from the prompt, else from its agent, and needs an idle agent', async () => {
  const { agent } = await runFor(20, {});
  const send = (text) => call(`/agents/${agent.id}/runs`, { prompt: { text } });
  const cues: unknown[] = [];
  world.cursor.script = ({ stage, nth, followUp }) => void cues.push([stage, nth, followUp]);
  await send('Go on.');
  expect(await send('And more.')).toMatchObject({ status: 409, error: { code: 'agent_busy' } });
  world.cursor.cancelAgent(agent);
  await call(`/agents/${agent.id}/archive`, {});
  expect(await send('And more.')).toMatchObject({ status: 409, error: { code: 'agent_archived' } });
  await call(`/agents/${agent.id}/unarchive`, {});
  await send('Task: pool-i7-follow-ups-3\nWhat is left?');
  expect(cues).toEqual([
    ['implement', 2, true],
    ['follow-ups', 1, true],
  ]);
});

test('each endpoint serves 20 requests a minute', async () => {
  const replies = await Promise.all(Array.from({ length: 21 }, () => call('/me')));
  expect(replies.filter(({ status }) => status === 429)).toHaveLength(1);
  expect((await call('/models')).status).toBe(200);
  world.clock.advance(MINUTE);
  expect((await call('/me')).status).toBe(200);
});
