import { readFileSync } from 'node:fs';
import { buildClientSchema, type DocumentNode, GraphQLError, type GraphQLSchema, parse, validate } from 'graphql';

export type Checked =
  { document: DocumentNode; errors?: undefined } | { document?: undefined; errors: readonly GraphQLError[] };

const SCHEMA = new URL('../../../../node_modules/@octokit/graphql-schema/schema.json', import.meta.url);

let built: GraphQLSchema | undefined;
const checked = new Map<string, Checked>();

/** Built on first use, from the JSON form alone, since the package's entry point loads much more. */
export function githubSchema(): GraphQLSchema {
  if (built) return built;
  const introspection = JSON.parse(readFileSync(SCHEMA, 'utf8'));
  // GitHub sends ids past 32 bits in this Int field, which graphql-js would refuse to do.
  for (const { fields } of introspection.__schema.types) {
    for (const { name, type } of fields ?? []) if (name === 'databaseId' && type.name === 'Int') type.name = 'Float';
  }
  built = buildClientSchema(introspection, { assumeValid: true });
  return built;
}

function parseAndValidate(query: string): Checked {
  try {
    const document = parse(query, { noLocation: true });
    const errors = validate(githubSchema(), document);
    return errors.length > 0 ? { errors } : { document };
  } catch (error) {
    if (error instanceof GraphQLError) return { errors: [error] };
    throw error;
  }
}

export function check(query: string): Checked {
  const result = checked.get(query) ?? parseAndValidate(query);
  if (checked.size >= 500) checked.clear();
  checked.set(query, result);
  return result;
}
