import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { CONFIG_PATH } from '../../src/model/config.js';
import { WORKER_FILE } from '../../src/model/runner.js';
import { createRig, filesIn, type Rig } from '../worker/rig.js';
import { Act } from '../workflow/act.js';
import { readText } from '../workflow/documented.js';
import { scratch } from '../workflow/tools.js';
import { uploadArtifact } from '../world/github/rest/artifacts.js';
import { WORKER_WORKFLOW } from '../world/worker/worker.js';
import { MODEL_KEY, ModelServer } from './model-server.js';
import { TOOLS } from './tools.js';

const POOL_WORKFLOW = readText('src/cli/templates/workflow.yml');

/** What each third-party action does, as far as the worker relies on it. */
const STAND_INS = {
  'actions/checkout': `find . -mindepth 1 -delete
    git clone --quiet --branch '\${{ inputs.ref }}' "$REMOTE" .`,
  'actions/upload-artifact': `cp -r '\${{ inputs.path }}' "$ARTIFACTS/\${{ inputs.name }}"`,
  'actions/download-artifact': `cp -r "$ARTIFACTS/\${{ inputs.name }}" '\${{ inputs.path }}'`,
};

function standIns() {
  const steps = Object.values(parse(WORKER_WORKFLOW).jobs).flatMap((job) => job.steps);
  const folders = steps.flatMap(({ uses = '', with: given }) => {
    const run = STAND_INS[uses.split('@')[0]];
    if (!run) return [];
    const inputs = Object.fromEntries(Object.keys(given).map((name) => [name, { description: name }]));
    const action = { name: 'Stand-in', inputs, runs: { using: 'composite', steps: [{ shell: 'bash', run }] } };
    return [[uses, scratch({ 'action.yml': stringify(action) })]];
  });
  return Object.fromEntries(folders);
}

async function runWorkers(rig: Rig, act: Act, model: ModelServer) {
  const { github } = rig.world;
  const { ANTHROPIC_API_KEY, CODEX_API_KEY: _, ...addresses } = model.env;
  for (const run of rig.queued()) {
    const artifacts = scratch();
    github.startRun(run);
    const { code, log } = await act.run(WORKER_WORKFLOW, {
      ...{ file: WORKER_FILE, inputs: run.inputs, actions: standIns() },
      secrets: { ANTHROPIC_API_KEY, AGENT_POOL_TOKEN: github.tokens.app },
      env: {
        ...{ ...addresses, ARTIFACTS: artifacts, AGENT_POOL_TOOLS: TOOLS, GITHUB_RUN_ID: `${run.id}` },
        ...{ REMOTE: rig.remote, FIXED_RUNNER_TEMP: '', NODE_OPTIONS: '' },
      },
    });
    if (code !== 0) throw new Error(log);
    expect(log).not.toContain(MODEL_KEY);
    for (const name of ['agent-pool-work', 'agent-pool-result'])
      uploadArtifact(run, name, filesIn(join(artifacts, name)));
    github.finishRun(run);
  }
}

test('under act, the shipped workflows take an issue from ready to merged on Claude Code', async () => {
  const rig = await createRig({ files: { [CONFIG_PATH]: 'follow-ups: off\nstages: { default: { engine: claude } }' } });
  const { github } = rig.world;
  const [act, model] = [new Act(rig.world), new ModelServer(rig.world)];
  model.turns = [
    { shell: 'echo hello > greeting.txt' },
    { say: 'I added the greeting.' },
    { say: '```json\n{"verdict":"approve","summary":"Right."}\n```' },
  ];
  const issue = rig.pool.ready({ title: 'Add a greeting' });
  const pool = async (action: string) => {
    const { code, log } = await act.run(POOL_WORKFLOW, { inputs: { action }, secrets: { CURSOR_API_KEY: '' } });
    if (code !== 0) throw new Error(log);
  };

  await pool('start');
  for (const _stage of ['implement', 'review']) {
    await pool('tick');
    await runWorkers(rig, act, model);
  }
  await pool('tick');

  expect(github.dispatches(WORKER_FILE)).toHaveLength(2);
  expect(rig.git('show', `auto/issue-${issue}:greeting.txt`)).toBe('hello');
  expect(github.pullFor(`auto/issue-${issue}`)?.state).toBe('MERGED');
  expect(github.issue(issue)).toMatchObject({ state: 'CLOSED', labels: ['done'] });
});
