import { NoOperationTraceWriter, parseWorkflow } from '@actions/workflow-parser';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { allWorkflows, README_WORKFLOW, readText } from './documented.js';

test("the README's workflow is the one that `agent-pool init` writes", () => {
  expect(README_WORKFLOW).toBe(readText('src/cli/templates/workflow.yml'));
});

test.each(allWorkflows())("$source passes GitHub's parser, and gives the action only inputs it has", ({ text }) => {
  const { context } = parseWorkflow({ name: 'workflow.yml', content: text }, new NoOperationTraceWriter());
  expect(context.errors.getErrors().map(({ message }) => message)).toEqual([]);

  const { inputs } = parse(readText('action.yml'));
  const given = Object.values(parse(text).jobs)
    .flatMap(({ steps = [] }) => steps)
    .filter(({ uses }) => uses?.includes('/agent-pool@'))
    .flatMap((step) => Object.keys(step.with ?? {}));
  expect(given.filter((name) => !(name in inputs))).toEqual([]);
});
