import { visibleRepo } from '../call.js';
import { issue, item, pull } from '../items.js';
import { Refusal } from '../refusal.js';
import { isBot, iso, type Repo, webUrl } from '../state.js';
import { demand, type Scope } from '../tokens.js';
import { connect } from './connection.js';
import { gitObject, ref } from './git.js';
import { listing } from './listings.js';
import { type Context, type Fields, same } from './resolver.js';

/** An error in place of a value, which nulls that one place in a list. */
function lookUp({ site }: Context, id: string) {
  return (
    site.nodes.get(id) ??
    site.readOnlyNodes.get(id)?.() ??
    new Refusal(`Could not resolve to a node with the global id of '${id}'.`, 'NOT_FOUND')
  );
}

export const queryFields: Fields<unknown> = {
  viewer: (_, __, { identity }) => ({ login: identity.login }),
  rateLimit: (_, __, { limits, identity: { login }, request, nodeCount }) => {
    const { limit, resetAt } = limits.quota('graphql', login);
    const remaining = limits.remaining('graphql', login);
    return { limit, remaining, used: limit - remaining, cost: request.points, resetAt: iso(resetAt), nodeCount };
  },
  node: (_, { id }, context) => lookUp(context, id),
  nodes: (_, { ids }, context) => ids.map((id: string) => lookUp(context, id)),
  repository: (_, { owner, name }, context) => visibleRepo(context, `${owner}/${name}`),
};

function reading(scope: Scope, fields: Fields<Repo>): Fields<Repo> {
  const guarded: Fields<Repo> = {};
  for (const [name, resolve] of Object.entries(fields)) {
    guarded[name] = (repo, args, context) => {
      demand(context.identity, scope, 'read');
      return resolve(repo, args, context);
    };
  }
  return guarded;
}

export const repositoryFields: Fields<Repo> = {
  ...same<Repo>('id', 'nameWithOwner'),
  databaseId: ({ site, nameWithOwner }) => 7000 + [...site.repos.keys()].indexOf(nameWithOwner.toLowerCase()),
  name: ({ nameWithOwner }) => nameWithOwner.split('/')[1],
  owner: ({ nameWithOwner }) => ({ __typename: 'Organization', login: nameWithOwner.split('/')[0] }),
  url: (repo) => webUrl(repo),
  isPrivate: ({ settings }) => settings.isPrivate,
  isArchived: ({ settings }) => settings.archived,
  hasIssuesEnabled: ({ settings }) => settings.hasIssues,
  squashMergeAllowed: ({ settings }) => settings.mergeMethods.includes('SQUASH'),
  mergeCommitAllowed: ({ settings }) => settings.mergeMethods.includes('MERGE'),
  rebaseMergeAllowed: ({ settings }) => settings.mergeMethods.includes('REBASE'),
  deleteBranchOnMerge: ({ settings }) => settings.deleteBranchOnMerge,
  viewerPermission: ({ site }, _, { identity: { login } }) =>
    isBot(login) ? null : site.people.get(login)?.toUpperCase(),
  label: ({ labels }, { name }) => labels.get(name.toLowerCase()) ?? null,
  labels: ({ labels }, args) => {
    const wanted = [...labels.values()].filter(({ name }) =>
      name.toLowerCase().includes(args.query?.toLowerCase() ?? ''),
    );
    return connect(wanted, args, ({ databaseId }) => [databaseId, 0]);
  },
  ...reading('contents', {
    defaultBranchRef: (repo) => ref(repo, repo.defaultBranch),
    ref: (repo, { qualifiedName }) => ref(repo, qualifiedName),
    object: (repo, { expression, oid }) => gitObject(repo, expression ?? oid),
  }),
  ...reading('issues', {
    issue: (repo, { number }) => issue(repo, number),
    issueOrPullRequest: (repo, { number }) => item(repo, number),
    issues: (repo, args, context) => listing(repo, 'Issue', args, context),
  }),
  ...reading('pull-requests', {
    pullRequest: (repo, { number }) => pull(repo, number),
    pullRequests: (repo, args, context) => listing(repo, 'PullRequest', args, context),
  }),
};
