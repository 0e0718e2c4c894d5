import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parseSync } from '@swc/core';
import { getOperationAST, getVariableValues } from 'graphql';
import { documentOf, type Field } from '../../src/github/graphql.js';
import { fieldOf } from '../../src/github/reader.js';
import { mutationField } from '../../src/github/writer.js';
import type { PullAction } from '../../src/model/plan.js';
import { ROOT } from '../support/process.js';
import { check, githubSchema } from '../world/github/graphql/documents.js';

const TEXT = 'acme/app';

const PULL_ACTIONS: PullAction[] = [
  { kind: 'merge', pullId: 'PR_1', commit: 'abc', method: 'squash' },
  { kind: 'enqueue', pullId: 'PR_1', commit: 'abc' },
  { kind: 'undraft', pullId: 'PR_1' },
  { kind: 'retarget', pullId: 'PR_1', base: 'main' },
  { kind: 'open-pull', branch: 'work', base: 'main', title: TEXT, closes: 1 },
];

/** Arguments for the parameters whose type has a name. */
const SAMPLES = {
  PullAction: PULL_ACTIONS,
  Reference: [{ repository: TEXT, number: 1 }],
  Trust: [{ identities: [], repositoryId: 1 }],
  Side: ['OPEN', 'CLOSED'],
};

const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path: join(ROOT, 'src', path), text: readFileSync(join(ROOT, 'src', path), 'utf8') }));

/** Every function and constant that the source declares to be a `Selection` or a `Mutation`, so none is forgotten. */
const declared = sources
  .filter(({ text }) => /: (Selection|Mutation)\b/.test(text))
  .flatMap(({ path, text }) =>
    parseSync(text, { syntax: 'typescript' }).body.flatMap((statement) => {
      const node = statement.declaration ?? statement;
      const constant = node.declarations?.[0].id;
      const type = (node.returnType ?? constant?.typeAnnotation)?.typeAnnotation.typeName?.value;
      const name = (node.identifier ?? constant)?.value;
      const parameters = node.params?.map(({ pat }) => (pat.left ?? pat).typeAnnotation?.typeAnnotation);
      return ['Selection', 'Mutation'].includes(type) && name !== 'plain' ? [{ path, name, type, parameters }] : [];
    }),
  );

function combinations(choices: unknown[][]): unknown[][] {
  return choices.reduce((all, values) => all.flatMap((some) => values.map((value) => [...some, value])), [[]]);
}

/** One value of a type, or one for each of its cases. A parameter without a type has a default. */
function samplesOf(type): unknown[] {
  switch (type?.type) {
    case undefined:
      return [undefined];
    case 'TsKeywordType':
      return { string: [TEXT], number: [1], boolean: [true, false], undefined: [undefined] }[type.kind];
    case 'TsLiteralType':
      return [type.literal.value];
    case 'TsUnionType':
      return type.types.flatMap(samplesOf);
    case 'TsTypeOperator':
      return samplesOf(type.typeAnnotation);
    case 'TsArrayType':
      return [samplesOf(type.elemType)];
    case 'TsFunctionType':
      return [() => false];
    case 'TsTypeLiteral':
      return combinations(type.members.map(({ typeAnnotation }) => samplesOf(typeAnnotation.typeAnnotation))).map(
        (values) => Object.fromEntries(values.map((value, index) => [type.members[index].key.value, value])),
      );
    default:
      if (type.typeName?.value in SAMPLES) return SAMPLES[type.typeName.value];
      throw new Error(`Add a value of the type ${type.typeName?.value ?? type.type} to SAMPLES.`);
  }
}

function faultsOf(kind: 'query' | 'mutation', field: Field, { withValues = true } = {}): string[] {
  const { query, variables } = documentOf({ kind, name: 'Test', fields: [field, field] });
  const { document, errors } = check(query);
  if (errors) return errors.map(({ message }) => message);
  const definitions = (withValues && getOperationAST(document)?.variableDefinitions) || [];
  const sent = JSON.parse(JSON.stringify(variables));
  return getVariableValues(githubSchema(), definitions, sent).errors?.map(({ message }) => message) ?? [];
}

test.each(declared)("$name is valid by GitHub's schema", async ({ path, name, type, parameters }) => {
  const exported = (await import(path))[name];
  if (!exported) throw new Error(`Export ${name} from ${path}, so that it can be checked.`);
  const parts = parameters ? combinations(parameters.map(samplesOf)).map((args) => exported(...args)) : [exported];
  const faults = parts.flatMap((part) =>
    type === 'Selection' ? faultsOf('query', fieldOf(part, TEXT)) : faultsOf('mutation', mutationField(part)),
  );
  expect(faults).toEqual([]);
});

const plainNames = sources.flatMap(
  ({ text }) => (text.includes('mutations.js') && text.match(/(?<=\bplain\(')\w+/g)) || [],
);

test.each([...new Set(plainNames)])("the plain mutation %s is in GitHub's schema", (name) => {
  expect(faultsOf('mutation', mutationField({ name, input: {} }), { withValues: false })).toEqual([]);
});

test('the check refuses a field, and a value, that the schema does not have', () => {
  expect(faultsOf('query', fieldOf({ fields: 'colour' }, TEXT))[0]).toMatch('Cannot query field "colour"');
  expect(faultsOf('mutation', mutationField({ name: 'closeIssue', input: {} }))[0]).toMatch('"issueId"');
});
