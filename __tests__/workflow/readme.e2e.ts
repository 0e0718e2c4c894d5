import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { MINUTE } from '../../src/model/time.js';
import { scenario } from '../support/scenario.js';
import { Act, type ActOptions } from './act.js';
import { README_WORKFLOW, readText } from './documented.js';
import { scratch } from './tools.js';

/** Runs the README's workflow with one more step, which writes down the outputs that it sees. */
async function runReadme(act: Act, options: ActOptions) {
  const seen = join(scratch(), 'outputs.json');
  const workflow = parse(README_WORKFLOW);
  const { steps } = workflow.jobs.pool;
  steps[0].id = 'pool';
  steps.push({ env: { OUTPUTS: '${{ toJSON(steps.pool.outputs) }}' }, run: `echo "$OUTPUTS" > "${seen}"` });
  const { code, log } = await act.run(stringify(workflow), options);
  if (code !== 0) throw new Error(log);
  return { log, outputs: JSON.parse(readFileSync(seen, 'utf8')) };
}

test('start hands over to a tick, which starts agents, and a later step reads the outputs', async () => {
  const { world, pool, github, cursor } = await scenario();
  const act = new Act(world);
  const issues = [pool.ready(), pool.ready(), pool.ready()];

  const started = await act.run(README_WORKFLOW, { inputs: { action: 'start', 'max-slots': '2' } });
  expect(started).toMatchObject({ code: 0 });
  const [dispatched] = github.dispatches('agent-pool.yml');
  const { outputs, log } = await runReadme(act, { inputs: dispatched.inputs });

  expect(cursor.liveRuns().map(({ item }) => item)).toEqual(expect.arrayContaining(issues.slice(0, 2)));
  expect(cursor.runs).toHaveLength(2);
  expect(outputs).toMatchObject({ state: 'running', active: '2', queued: '1', started: '[1,2]', merged: '[]' });
  for (const name of Object.keys(parse(readText('action.yml')).outputs)) expect(outputs[name]).toMatch(/\S/);
  expect(log).not.toContain(cursor.apiKey);
});

test('a later run restores the index from the cache, and reads only what changed', async () => {
  const { world, pool, github } = await scenario();
  for (let count = 0; count < 1000; count++) github.createIssue({ title: `Idea ${count}` });
  pool.ready();
  await pool.start({ 'max-slots': 3 });
  world.clock.advance(5 * MINUTE);
  const warm = new Act(world);
  await runReadme(warm, { event: 'schedule' });
  const urgent = pool.ready({ labels: ['prio:P0'] });

  const rehearse = async (act: Act) => {
    world.meter.reset();
    const { outputs } = await runReadme(act, { inputs: { action: 'status' } });
    const { decisions } = JSON.parse(readFileSync(outputs.report, 'utf8'));
    const pages = world.meter.log.filter(({ operation }) => operation?.includes('Backlog')).length;
    return { decisions, pages };
  };
  const [withCache, without] = [await rehearse(warm), await rehearse(new Act(world))];

  expect(withCache.decisions).toContainEqual(expect.objectContaining({ number: urgent, kind: 'started' }));
  expect(withCache.decisions).toEqual(without.decisions);
  expect(withCache.pages).toBe(1);
  expect(without.pages).toBeGreaterThan(2);
});

const issue = { user: { id: 1 }, author_association: 'NONE' };
const comment = (author_association: string) => ({
  action: 'created',
  issue,
  sender: { id: 1 },
  comment: { body: '/agent please', author_association },
});
const labelled = (name: string, id: number) => ({ action: 'labeled', issue, sender: { id }, label: { name } });

test.each([
  ['a schedule', true, 'schedule', {}],
  ["a member's mention", true, 'issue_comment', comment('MEMBER')],
  ["a stranger's mention", false, 'issue_comment', comment('NONE')],
  ["`ready` on someone else's issue", true, 'issues', labelled('ready', 2)],
  ["`ready` from a stranger's issue form", false, 'issues', labelled('ready', 1)],
  ['an unrelated label', false, 'issues', labelled('question', 2)],
])('whether %s wakes the pool: %s', async (_, wakes, event, payload) => {
  const { world } = await scenario();
  expect(await new Act(world).run(README_WORKFLOW, { event, payload })).toMatchObject({ code: 0 });
  expect(world.meter.totals('github').requests > 0).toBe(wakes);
});
