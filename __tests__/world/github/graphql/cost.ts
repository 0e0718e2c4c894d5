import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  GraphQLIncludeDirective,
  type GraphQLObjectType,
  GraphQLSkipDirective,
  getArgumentValues,
  getDirectiveValues,
  getNamedType,
  Kind,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from 'graphql';
import { Refusal } from '../refusal.js';
import { githubSchema } from './documents.js';

const NODE_LIMIT = 500_000;

function pageSize(field: FieldNode, args: Record<string, unknown>): number {
  const name = field.name.value;
  const size = (args.first ?? args.last) as number | undefined;
  if (args.first != null && args.last != null) {
    throw new Refusal(`Passing both \`first\` and \`last\` to paginate the \`${name}\` connection is not supported.`);
  }
  if (size != null && (size < 1 || size > 100)) {
    throw new Refusal(
      `Requesting ${size} records on the \`${name}\` connection is outside the limit of 1 to 100 records.`,
      'EXCESSIVE_PAGINATION',
    );
  }
  const onlyCounts = field.selectionSet?.selections.every(
    (it) => it.kind === Kind.FIELD && /Count|__typename/.test(it.name.value),
  );
  if (size == null && !onlyCounts) {
    throw new Refusal(
      `You must provide a \`first\` or \`last\` value to properly paginate the \`${name}\` connection.`,
      'MISSING_PAGINATION_BOUNDARIES',
    );
  }
  return size ?? 0;
}

/** Each connection counts once for every parent that it could have, whatever the data. */
export function cost(document: DocumentNode, operation: OperationDefinitionNode, variables: Record<string, unknown>) {
  const schema = githubSchema();
  const fragments = new Map(
    document.definitions.flatMap((it) => (it.kind === Kind.FRAGMENT_DEFINITION ? [[it.name.value, it] as const] : [])),
  );
  let [requests, nodes] = [0, 0];

  const walk = ({ selections }: SelectionSetNode, type: GraphQLObjectType, parents: number): void => {
    for (const selection of selections) {
      if (getDirectiveValues(GraphQLSkipDirective, selection, variables)?.if === true) continue;
      if (getDirectiveValues(GraphQLIncludeDirective, selection, variables)?.if === false) continue;
      if (selection.kind !== Kind.FIELD) {
        const fragment =
          selection.kind === Kind.FRAGMENT_SPREAD
            ? (fragments.get(selection.name.value) as FragmentDefinitionNode)
            : selection;
        const condition = fragment.typeCondition && schema.getType(fragment.typeCondition.name.value);
        walk(fragment.selectionSet, (condition ?? type) as GraphQLObjectType, parents);
        continue;
      }
      const field = selection.selectionSet && type.getFields()[selection.name.value];
      if (!field || !selection.selectionSet) continue;
      const inner = getNamedType(field.type) as GraphQLObjectType;
      const size = inner.name.endsWith('Connection')
        ? pageSize(selection, getArgumentValues(field, selection, variables))
        : 0;
      if (size > 0) requests += parents;
      nodes += parents * size;
      walk(selection.selectionSet, inner, parents * (size || 1));
    }
  };

  walk(operation.selectionSet, schema.getRootType(operation.operation) as GraphQLObjectType, 1);
  if (nodes > NODE_LIMIT) {
    throw new Refusal(
      `This query requests up to ${nodes} possible nodes which exceeds the maximum limit of ${NODE_LIMIT}.`,
      'MAX_NODE_LIMIT_EXCEEDED',
    );
  }
  return { points: Math.max(1, Math.round(requests / 100)), nodes };
}
