import type { GraphQLFieldResolver, GraphQLResolveInfo } from 'graphql';
import type { FieldError } from '../../faults.js';
import { Refusal } from '../refusal.js';
import { checkRunFields, checkSuiteFields, statusFields, workflowRunFields } from './checks.js';
import { commitFields, refFields } from './git.js';
import { commentFields, issueFields, textFields } from './issues.js';
import { mutations, Writer } from './mutations.js';
import { pullFields } from './pulls.js';
import { queryFields, repositoryFields } from './queries.js';
import type { Args, Context, Fields } from './resolver.js';

const TABLES: Record<string, Fields<never>> = {
  Query: queryFields,
  Repository: repositoryFields,
  Issue: issueFields,
  IssueComment: commentFields,
  PullRequest: pullFields,
  PullRequestReviewComment: textFields,
  Ref: refFields,
  Commit: commitFields,
  CheckRun: checkRunFields,
  CheckSuite: checkSuiteFields,
  StatusContext: statusFields,
  WorkflowRun: workflowRunFields,
};

function injected({ type = 'INTERNAL', message = 'Something went wrong while executing your query.' }: FieldError) {
  return new Refusal(message, type);
}

function mutate(
  { clientMutationId = null, ...input }: Args,
  context: Context,
  { fieldName: name, path }: GraphQLResolveInfo,
) {
  const { server, limits, identity } = context;
  const apply = mutations[name];
  if (!apply) return undefined;
  const fault = server.faults.mutations.first({ name, alias: String(path.key), input });
  if (fault) throw injected(fault);
  const payload = server.write({ service: 'github', name, input }, () => {
    if (!limits.admitContent(identity.login)) throw new Refusal('was submitted too quickly');
    return apply(input, new Writer(context));
  });
  return payload ? { ...payload, clientMutationId } : null;
}

function read(source: Args, args: Args, context: Context, { parentType, fieldName }: GraphQLResolveInfo): unknown {
  const table = TABLES[parentType.name];
  if (table) return table[fieldName]?.(source as never, args, context);
  const value = source[fieldName];
  return typeof value === 'function' ? value(args) : value;
}

/** An absent value is null; undefined means that the world lacks the field, which must not pass for an answer. */
export const resolveField: GraphQLFieldResolver<Args, Context> = (source, args, context, info) => {
  const { fields } = context.server.faults;
  const [type, name] = [info.parentType.name, info.fieldName];
  const fault = fields.armed.size > 0 && fields.first({ type, name, alias: String(info.path.key) });
  if (fault) throw injected({ type: 'RESOURCE_LIMITS_EXCEEDED', ...fault });
  const value = type === 'Mutation' ? mutate(args.input, context, info) : read(source, args, context, info);
  if (value === undefined) throw new Error(`The world does not implement ${type}.${name}.`);
  return value;
};
