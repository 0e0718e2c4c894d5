import { expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { scenario } from '../support/scenario.js';
import { Act } from './act.js';
import { workflowsIn } from './documented.js';

const [WORKFLOW] = workflowsIn('docs/shards.md');

test('in the documented matrix a command runs once, and a tick on every shard', async () => {
  const { world, pool, github, cursor } = await scenario();
  const act = new Act(world);
  for (let count = 0; count < 40; count++) pool.ready();

  const started = await act.run(WORKFLOW, { inputs: { action: 'start', 'max-slots': '4' } });
  expect(started).toMatchObject({ code: 0 });
  const [tick, ...others] = github.dispatches('agent-pool.yml');
  expect(others).toEqual([]);

  // The jobs share the world's clock, which one shard's watch would run forward for the others.
  const once = parse(WORKFLOW);
  once.jobs.pool.steps[0].with.watch = 0;
  expect(await act.run(stringify(once), { inputs: tick.inputs })).toMatchObject({ code: 0 });
  const owners = cursor.runs.flatMap(({ item }) => github.issue(item).labels.filter((name) => name.startsWith('by:')));
  expect(owners.sort()).toEqual(['by:1', 'by:2', 'by:3', 'by:4']);
});
