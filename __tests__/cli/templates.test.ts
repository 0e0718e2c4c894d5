import { readFileSync } from 'node:fs';
import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import { truthy } from '@actions/expressions/result';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { ACTIONS } from '../../src/config/inputs.js';
import { parseConfig } from '../../src/config/parse.js';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const { on, jobs } = parse(read('src/cli/templates/workflow.yml'));

/** With GitHub's own evaluator. */
function evaluate(expression: string, { event = {}, inputs = {}, run = 1 }) {
  const context = JSON.parse(JSON.stringify({ github: { event, run_id: run }, inputs }), data.reviver);
  return new Evaluator(
    new Parser(new Lexer(expression).lex().tokens, ['github', 'inputs'], []).parse(),
    context,
  ).evaluate();
}

const member = { id: 1, association: 'MEMBER' };
const stranger = { id: 2, association: 'NONE' };
const by = ({ id, association }) => ({ user: { id }, author_association: association });
const event = (author, sender, rest) => ({ issue: by(author), sender: { id: sender.id }, ...rest });
const labelled = (name) => ({ action: 'labeled', label: { name } });
const comment = (author, body) => ({ action: 'created', comment: { ...by(author), body } });

test.each([
  ['the schedule or a dispatch', true, {}],
  ["a member's label on their own issue", true, event(member, member, labelled('Ready'))],
  ["a member's label on a stranger's issue", true, event(stranger, member, labelled('agent:new'))],
  ["a member closing a stranger's issue", true, event(stranger, member, { action: 'closed' })],
  ["a member's mention", true, event(stranger, member, comment(member, '/agent fix it'))],
  ['another label', false, event(member, member, labelled('bug'))],
  ["a member's other comment", false, event(member, member, comment(member, 'Thanks'))],
  ["an issue form's label on a stranger's issue", false, event(stranger, stranger, labelled('ready'))],
  ['a stranger closing their issue', false, event(stranger, stranger, { action: 'closed' })],
  ["a stranger's mention on a member's issue", false, event(member, stranger, comment(stranger, '/agent'))],
])('%s runs the job: %s', (_, runs, payload) => {
  expect(truthy(evaluate(jobs.pool.if, { event: payload }))).toBe(runs);
});

test('ticks share one concurrency group, and every other run has its own', () => {
  const expression = /\$\{\{(.*)\}\}/.exec(jobs.pool.concurrency)[1];
  const others = on.workflow_dispatch.inputs.action.options.filter((action) => action !== 'tick');
  const groupOf = (action, run) => evaluate(expression, { inputs: { action }, run }).coerceString();
  expect(groupOf(undefined, 1)).toBe(groupOf('tick', 2));
  expect(new Set(['tick', ...others, ...others].map(groupOf)).size).toBe(1 + 2 * others.length);
});

test("no trigger runs a pull request's copy, and every input reaches the action", () => {
  expect(Object.keys(on)).toEqual(['workflow_dispatch', 'schedule', 'issues', 'issue_comment']);
  const [step] = jobs.pool.steps;
  for (const name of Object.keys(on.workflow_dispatch.inputs)) expect(step.with[name]).toBe(`\${{ inputs.${name} }}`);
  expect(Object.keys(parse(read('action.yml')).inputs)).toEqual(expect.arrayContaining(Object.keys(step.with)));
  expect(ACTIONS).toEqual(expect.arrayContaining(on.workflow_dispatch.inputs.action.options));
});

test('the commented config shows the defaults', () => {
  const commented = read('src/cli/templates/config.yml');
  const uncommented = commented.replace(/^# (?!yaml-)( *[a-z-]+:)/gm, '$1');
  expect(Object.keys(parse(uncommented))).toHaveLength(8);
  for (const text of [commented, uncommented]) expect(parseConfig(text, 'init')).toEqual(parseConfig('', 'nothing'));
});
