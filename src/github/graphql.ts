import { z } from 'zod';
import { clip } from '../model/clip.js';
import type { Client } from './client.js';
import { GitHubError, type GitHubFault } from './errors.js';
import { optional } from './shapes.js';

const errorSchema = z.object({
  type: optional(z.string()),
  message: z.string(),
  path: z.array(z.union([z.string(), z.number()])).nullish(),
});
export type GraphError = z.infer<typeof errorSchema>;

const replySchema = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z.array(errorSchema).default([]),
});

/** One aliased field's share of a reply. */
export interface Share {
  data: unknown;
  errors: GraphError[];
}

/** Values travel as variables, by name: their GraphQL type, and the value. No one's text is ever part of a document. */
export type Variables = Record<string, readonly [type: string, value: unknown]>;

export interface Field {
  text: string;
  variables: Variables;
}

export interface Operation {
  kind: 'query' | 'mutation';
  name: string;
  fields: Field[];
}

const TYPE_FAULTS: Record<string, GitHubFault> = {
  NOT_FOUND: 'missing',
  FORBIDDEN: 'forbidden',
  INSUFFICIENT_SCOPES: 'forbidden',
  UNPROCESSABLE: 'refused',
};

/** Joins fields into one document, giving each an alias and its own variables. */
export function documentOf({ kind, name, fields }: Operation): { query: string; variables: Record<string, unknown> } {
  const variables = fields.flatMap((field, index) =>
    Object.entries(field.variables).map(([key, [type, value]]) => ({ key: `${key}_${index}`, type, value })),
  );
  const declared = variables.map(({ key, type }) => `$${key}: ${type}`).join(', ');
  const body = fields.map(
    ({ text }, index) => `f${index}: ${text.replace(/\$\w+/g, `$&_${index}`).replace(/\s+/g, ' ')}`,
  );
  return {
    query: `${kind} ${name}${declared && `(${declared})`} {\n${body.join('\n')}\n}`,
    variables: Object.fromEntries(variables.map(({ key, value }) => [key, value])),
  };
}

/** GitHub reports most failures inside a 200. One that names no field is every field's. */
export async function execute(client: Client, operation: Operation): Promise<Share[]> {
  const what = `the ${operation.kind} ${operation.name}`;
  const { data, errors } = await client.send({
    route: 'POST /graphql',
    // GitHub Enterprise Server serves GraphQL beside its REST root, not under it.
    params: { ...documentOf(operation), baseUrl: client.options.apiUrl.replace(/\/api\/v3\/?$/, '/api') },
    reply: replySchema,
    what,
    repeatable: operation.kind === 'query',
    vet: ({ data, errors: [error] }) => {
      if (!data) throw error ? failureOf(error, what) : new GitHubError('outage', what, 'an empty reply');
    },
  });
  return operation.fields.map((_, index) => ({
    data: data?.[`f${index}`],
    errors: errors.filter(({ path }) => !path?.length || path[0] === `f${index}`),
  }));
}

export function failureOf(error: GraphError, what: string): GitHubError {
  return new GitHubError(faultOf(error), what, clip(error.message, 300));
}

function faultOf({ type, message, path }: GraphError): GitHubFault {
  if (type?.startsWith('RATE_LIMIT') || /rate limit|too quickly/i.test(message)) return 'rate';
  if (type) return TYPE_FAULTS[type] ?? 'outage';
  // Some refusals have no type, and neither has a crash. A refusal names its field and gives a reason.
  return path?.length && !/went wrong|time(d )?out/i.test(message) ? 'refused' : 'outage';
}
