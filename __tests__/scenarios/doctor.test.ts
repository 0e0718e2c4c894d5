import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { doctor } from '../../src/tick/doctor.js';
import { runAction } from '../support/process.js';
import { scenario } from '../support/scenario.js';

const OWN = '.github/workflows/agent-pool.yml';
const SHIPPED = readFileSync(new URL('../../src/cli/templates/workflow.yml', import.meta.url), 'utf8');
const AT_A_TERMINAL = { workflow: undefined, workflowFile: 'agent-pool.yml' };
const DEPLOY = { file: 'deploy.yml', on: ['push'], jobs: [{ name: 'deploy' }] };

const own = (from: string | RegExp, to: string) => ({ [OWN]: SHIPPED.replace(from, to) });
const workflow = (file: string, text: string) => ({ [`.github/workflows/${file}`]: text });
const withApp = ({ github }) => ({ token: github.tokens.app });

/** The shipped workflow and one ready issue. `prepare` spoils the world further, and `settings` the run. */
async function repository({ files = {}, prepare = undefined, settings = undefined, ...options } = {}) {
  const made = await scenario({ ...options, files: { [OWN]: SHIPPED, ...files } });
  made.pool.ready();
  await prepare?.(made);
  made.world.meter.reset();
  made.pool.settings = typeof settings === 'function' ? settings(made) : settings;
  return { ...made, examine: async () => (await doctor(made.pool.session())).checkup };
}

test.each([
  ['the defaults', {}],
  ['a terminal without a Cursor key', { settings: { ...AT_A_TERMINAL, cursorApiKey: undefined } }],
  ['an order that is running', { prepare: ({ pool }) => pool.start() }],
  ['a required check that CI reports', { rules: { requiredChecks: ['test'] } }],
  ['no CI, and a config that says so', { ci: 'none', config: 'ci: none' }],
  ['a deployment that an App token sets off', { ci: [{}, DEPLOY], settings: withApp }],
  [
    'a deployment under after-merge',
    { ci: [{}, { ...DEPLOY, on: ['push', 'workflow_dispatch'] }], config: 'after-merge: [deploy.yml]' },
  ],
  ['a release on tags', { files: workflow('release.yml', 'on: { push: { tags: [v*] } }\njobs: { release: {} }') }],
  ['approvals where a person merges', { rules: { approvals: 1 }, config: 'merge: human' }],
  ['caps that fit exactly', { config: 'budget: { per-issue-usd: 10 }' }],
  ['write-all', { files: own(/permissions: .*/, 'permissions: write-all') }],
  [
    'required checks from a matrix, a called workflow, an expression and another service',
    {
      files: workflow(
        'more.yml',
        'on: pull_request\njobs: { Unit: {}, shared: {}, e: { name: "e2e ${{ matrix.os }}" } }',
      ),
      config: 'required-checks: ["Unit (linux, 20)", shared / lint, e2e mac, coverage]',
      prepare: ({ github }) => github.setStatus('HEAD', { context: 'coverage', state: 'SUCCESS' }),
    },
  ],
])('quiet with %s', async (_, options) => {
  const { examine, world } = await repository(options);
  expect((await examine()).findings).toEqual([]);
  expect(world.meter.writes).toBe(0);
});

const forever = { times: Infinity };
const FAULTS = [
  ['error config', /line 1: `slot` is not a known key/, { config: 'slot: 3' }],
  ['error access', /401 Bad credentials/, { settings: { token: 'ghs_dummy_revoked' } }],
  ['error access', /Could not resolve/, { settings: { repository: 'acme/typo' } }],
  ...['contents', 'issues', 'pull-requests', 'checks', 'statuses', 'actions'].map((scope) => [
    'error access',
    new RegExp(`may not read .*${scope}`),
    { permissions: { [scope]: 'none' } },
  ]),
  [
    'error access',
    /reader has no write access/,
    {
      prepare: ({ github }) => github.identities.set('ghp_dummy_reader', { login: 'reader', permissions: {} }),
      settings: { token: 'ghp_dummy_reader' },
    },
  ],
  [
    'error access',
    /issues turned off/,
    { prepare: ({ github }) => Object.assign(github.settings, { hasIssues: false }) },
  ],
  ['error access', /is archived/, { prepare: ({ github }) => Object.assign(github.settings, { archived: true }) }],
  ['error reads', /read of Rules/, { prepare: ({ world }) => world.faults.nullField('classic', forever) }],
  [
    'error workflow',
    /has no .github\/workflows\/pool.yml/,
    { settings: { ...AT_A_TERMINAL, workflowFile: 'pool.yml' } },
  ],
  [
    'error workflow',
    /disabled_inactivity/,
    {
      prepare: ({ world }) =>
        world.faults.answer(/GET \S+agent-pool.yml$/, { status: 200, body: { state: 'disabled_inactivity' } }),
    },
  ],
  ['error workflow', /cannot be dispatched/, { files: own('workflow_dispatch', 'workflow_call') }],
  ['warning workflow', /no schedule/, { files: own(/ {2}schedule.*\n/, '') }],
  ['error workflow', /no Cursor key/, { files: own(/ +cursor-api-key.*\n/, ''), settings: AT_A_TERMINAL }],
  ['error permissions', /does not grant contents: write\./, { files: own('contents: write', 'contents: read') }],
  ['warning permissions', /sets no permissions/, { files: own(/ +permissions.*\n/, '') }],
  ['error engines', /cursor-api-key/, { settings: { cursorApiKey: undefined } }],
  ['error engines', /Cursor answered 401/, { settings: { ...AT_A_TERMINAL, cursorApiKey: 'dummy-wrong' } }],
  ['warning engines', /"gpt-0" is skipped/, { config: 'stages: { review: { model: gpt-0 } }' }],
  [
    'warning troubles',
    /add credit/,
    {
      prepare: async ({ world, pool }) => {
        const body = { error: { code: 'usage_limit_exceeded', message: 'No credit' } };
        world.faults.answer({ service: 'cursor', method: 'POST' }, { status: 402, body }, forever);
        await pool.start();
      },
    },
  ],
  ['error caps', /per-issue-usd" is \$9.00.*\$10.00/, { config: 'budget: { per-issue-usd: 9 }' }],
  ['error caps', /per-day-usd" is \$4.00.*\$5.00/, { config: 'review: false\nbudget: { per-day-usd: 4 }' }],
  ['error caps', /per-order-usd/, { config: 'budget: { per-order-usd: 4 }' }],
  ['warning caps', /5 slots never fill/, { config: 'max-open-prs: 2' }],
  ['warning labels', /no label "ready".*Create/, { prepare: ({ github }) => github.deleteLabel('ready') }],
  ['warning labels', /preset: default/, { config: 'labels: pt' }],
  [
    'warning labels',
    /"frontnd", and there is no such label/,
    { config: 'auto-stop: false', prepare: ({ pool }) => pool.start({ 'only-label': 'frontnd' }) },
  ],
  ['error labels', /among "human-labels"/, { config: 'human-labels: [Ready]' }],
  ['error base', /stage does not exist/, { config: 'base: stage' }],
  [
    'warning base',
    /main fails test/,
    { prepare: ({ github }) => github.setCheck('HEAD', { file: 'ci.yml', name: 'test', conclusion: 'FAILURE' }) },
  ],
  ['error merging', /is rebase, and main allows squash\./, { mergeMethods: ['SQUASH'], config: 'merge: rebase' }],
  ['error merging', /no merge method/, { mergeMethods: ['MERGE'], rules: { linearHistory: true } }],
  ['warning merging', /a person's approval/, { rules: { kind: 'classic', approvals: 1 } }],
  ['warning merging', /a person's approval/, { rules: { kind: 'ruleset', approvals: 2 } }],
  ['error merging', /default token may not use/, { rules: { kind: 'ruleset', mergeQueue: true } }],
  [
    'warning merging',
    /merge_group/,
    { rules: { kind: 'ruleset', mergeQueue: true, requiredChecks: ['test'] }, settings: withApp },
  ],
  ['error protected-paths', /covers every file/, { config: "protected-paths: ['**']" }],
  ['warning protected-paths', /leaves out the workflows/, { config: 'protected-paths: [infra/]' }],
  ['warning ci', /has no CI/, { ci: 'none' }],
  ['error ci', /No workflow \(ci.yml\) runs on a pull request/, { ci: [{ on: ['push'] }], settings: withApp }],
  [
    'error ci',
    /into stage/,
    {
      files: workflow('ci.yml', 'on: { pull_request: { branches: ["**", "!stage"] } }\njobs: { test: {} }'),
      config: 'base: stage',
      prepare: ({ github }) => github.createBranch('stage'),
    },
  ],
  ['warning required-checks', /"lint" is required.*rules of main/, { rules: { requiredChecks: ['test', 'lint'] } }],
  ['warning required-checks', /"tests" is required.*"required-checks"/, { config: 'required-checks: [tests]' }],
  ['warning after-merge', /ship.yml, which main does not have/, { config: 'after-merge: [ship.yml]' }],
  ['warning after-merge', /cannot be dispatched\./, { ci: [{}, DEPLOY], config: 'after-merge: [deploy.yml]' }],
  [
    'warning after-merge',
    /without target\./,
    {
      files: workflow(
        'deploy.yml',
        'on: { workflow_dispatch: { inputs: { target: { required: true }, tag: { required: true, default: a } } } }\njobs: {}',
      ),
      config: 'after-merge: [deploy.yml]',
    },
  ],
  ['warning triggers', /deploy.yml runs on pushes to main/, { ci: [{}, DEPLOY] }],
  ['warning variables', /may not write variables/, { config: 'variables: true' }],
];

test.each(FAULTS)('finds one %s: %s', async (kind, words, options) => {
  const { examine, world } = await repository(options);
  const { findings } = await examine();
  expect(
    findings.map(({ severity, check, problem, remedy }) => [`${severity} ${check}`, `${problem} ${remedy}`]),
  ).toEqual([[kind, expect.stringMatching(words)]]);
  expect(world.meter.writes).toBe(0);
});

test('names the issues that would go first, and what it cannot know', async () => {
  const { examine, pool } = await repository({ config: 'slots: 2' });
  pool.ready({ body: 'Depends on #1', labels: ['prio:P0'] });
  pool.ready();
  pool.ready({ labels: ['prio:P1'] });
  const { first, notes } = await examine();
  expect(first.map(({ number }) => number)).toEqual([4, 1]);
  expect(notes).toContainEqual(expect.stringContaining('Not checked: that the token can write'));
  expect(notes).toContainEqual(expect.stringContaining('pushes and merges start no workflow'));
});

test.each([
  ['start', {}],
  ['start', { watch: 12 }],
  ['start', { 'dry-run': true }],
  ['resume', {}],
])('%s %j shows the findings as warnings, for one more request', async (action, inputs) => {
  const { pool, world } = await repository({ rules: { approvals: 1 } });
  const { warnings, errors } = await pool.run(action, inputs);
  expect({ warnings, errors }).toEqual({ warnings: [expect.stringContaining("a person's approval")], errors: [] });
  expect(
    world.meter.log.filter(({ operation }) => /Rules|Permission|WorkflowFiles/.test(operation ?? '')),
  ).toHaveLength(1);
});

test('start warns of an order whose budget admits no issue', async () => {
  const { pool } = await repository();
  const { warnings } = await pool.run('start', { 'budget-usd': 8, watch: 12 });
  expect(warnings).toContainEqual(expect.stringContaining('"budget-usd" is $8.00, but an issue must reserve $10.00'));
});

test('as the action it writes a summary, and is red on an error alone', async () => {
  const { world } = await repository({ rules: { approvals: 1 } });
  const warned = await runAction(world, { action: 'doctor' });
  expect(warned.code).toBe(0);
  expect(warned.summary).toMatch(/Ready, with 1 warning[\s\S]*approval[\s\S]*First to start[\s\S]*Add a thing/);

  const broken = await runAction(world, { action: 'doctor', config: 'slots: many' });
  expect(broken.code).toBe(1);
  expect(broken.summary).toContain('Not ready to merge: 1 error and 1 warning');
  expect(broken.report.checkup.findings[0]).toMatchObject({ severity: 'error', check: 'config' });

  const shut = await runAction(world, { action: 'doctor', 'github-token': 'ghs_dummy_revoked' });
  expect([shut.code, shut.summary]).toEqual([1, expect.stringContaining('Bad credentials')]);
  expect(world.meter.writes).toBe(0);
});
