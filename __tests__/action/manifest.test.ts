import { NoOperationTraceWriter } from '@actions/workflow-parser';
import { parseAction } from '@actions/workflow-parser/actions/action-parser';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { parseInputs } from '../../src/config/inputs.js';
import { runAction } from '../support/process.js';
import { scenario } from '../support/scenario.js';
import { readText } from '../workflow/documented.js';
import { START } from '../world/clock.js';

const content = readText('action.yml');
const { description, inputs, outputs, runs } = parse(content);
const [step] = runs.steps;
const variableOf = (input: string) => `INPUT_${input.toUpperCase()}`;

test("action.yml passes GitHub's parser, and its description fits the Marketplace", () => {
  const { context } = parseAction({ name: 'action.yml', content }, new NoOperationTraceWriter());
  expect(context.errors.getErrors().map(({ message }) => message)).toEqual([]);
  expect(description.length).toBeLessThan(125);
});

// act passes on every input of a composite action by itself. GitHub's runner does not, so no run under act shows a gap.
test('each input reaches the bundle under its own name', () => {
  const { 'github-token': _, ...rest } = inputs;
  const mapped = Object.entries(step.env).filter(([name]) => name.startsWith('INPUT_'));
  expect(Object.fromEntries(mapped)).toEqual(
    Object.fromEntries(Object.keys(rest).map((name) => [variableOf(name), `\${{ inputs.${name} }}`])),
  );
  expect(step.with['github-token']).toBe('${{ inputs.github-token || github.token }}');
});

test('the inputs and outputs are exactly those that the bundle reads and sets', async () => {
  const { world, pool } = await scenario();
  pool.ready();
  const env = { NODE_OPTIONS: `--import=${new URL('record-inputs.mjs', import.meta.url)}` };
  const run = await runAction(world, { action: 'start' }, { env });

  expect(new Set(run.stderr.match(/^INPUT_.*/gm))).toEqual(new Set(Object.keys(inputs).map(variableOf)));
  expect(Object.keys(outputs).sort()).toEqual(Object.keys(run.outputs).sort());
  for (const name of Object.keys(outputs)) expect(outputs[name].value).toBe(`\${{ steps.${step.id}.outputs.${name} }}`);
});

test("each input's default means the same as leaving it empty", () => {
  expect(parseInputs((name) => inputs[name].default ?? '', START)).toEqual(parseInputs(() => '', START));
});
