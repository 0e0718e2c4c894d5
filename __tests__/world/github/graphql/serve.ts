import { executeSync, type GraphQLError, getOperationAST, getVariableValues, Kind } from 'graphql';
import type { Describe, Reply } from '../../http.js';
import type { Call } from '../call.js';
import { Refusal } from '../refusal.js';
import { cost } from './cost.js';
import { check, githubSchema } from './documents.js';
import { resolveField } from './resolve.js';

export const describeGraphql: Describe = ({ body }) => {
  const { document } = check(body?.query ?? '');
  const operation = document && getOperationAST(document, body.operationName);
  const writes = operation?.operation === 'mutation';
  const fields = writes ? operation.selectionSet.selections.filter((it) => it.kind === Kind.FIELD) : [];
  return { writes, operation: operation?.name?.value, mutations: fields.map(({ name }) => name.value) };
};

function rejected(errors: readonly { message: string; type?: string }[]): Reply {
  return { status: 200, body: { errors: errors.map(({ type, message }) => ({ type, message })) } };
}

/** Anything but a refusal is a fault of the world itself. */
function present(error: GraphQLError) {
  if (!(error.originalError instanceof Refusal)) throw error;
  return { type: error.originalError.type || undefined, path: error.path, message: error.message };
}

export function serveGraphql(call: Call): Reply {
  const { request, limits, identity } = call;
  const { query = '', variables: variableValues, operationName } = request.body ?? {};
  const { document, errors } = check(query);
  if (!document) return rejected(errors);
  const operation = getOperationAST(document, operationName);
  if (!operation) return rejected([{ message: 'An operation name is required' }]);
  const schema = githubSchema();
  const variables = getVariableValues(schema, operation.variableDefinitions ?? [], variableValues ?? {});
  if (variables.errors) return rejected(variables.errors);
  try {
    const { points, nodes } = cost(document, operation, variables.coerced);
    const refusal = limits.admit('graphql', identity.login, points, request.writes);
    if (refusal) return refusal;
    request.points = points;
    const contextValue = { ...call, nodeCount: nodes };
    const result = executeSync({
      schema,
      document,
      operationName,
      variableValues,
      contextValue,
      fieldResolver: resolveField,
    });
    return { status: 200, body: { data: result.data, errors: result.errors?.map(present) } };
  } catch (error) {
    if (error instanceof Refusal) return rejected([error]);
    throw error;
  }
}
