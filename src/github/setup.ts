/** The reads of a repository's set-up: its settings, its rules, the token's permissions and a workflow's state. */

import { z } from 'zod';
import type { Access, BranchRules } from '../model/setup.js';
import type { Client } from './client.js';
import type { Selection } from './reader.js';
import { at, nodes, optional } from './shapes.js';

export const selectSettings: Selection<Access['repository']> = {
  name: 'Settings',
  fields: 'archived: isArchived hasIssues: hasIssuesEnabled role: viewerPermission',
  shape: z.object({ archived: z.boolean(), hasIssues: z.boolean(), role: optional(z.string()) }),
};

const onHead = (fields: string): string => `defaultBranchRef { target { ... on Commit { ${fields} } } }`;

/** GitHub does not list a token's permissions, so each is tried with the smallest read that needs it. */
export const PERMISSION_PROBES: [permission: string, probe: Selection<unknown>][] = Object.entries({
  contents: onHead('oid'),
  issues: 'issues(first: 1) { nodes { number } }',
  'pull-requests': 'pullRequests(first: 1) { nodes { number } }',
  'checks and statuses': onHead('statusCheckRollup { state }'),
}).map(([permission, fields]) => [permission, { name: 'Permission', fields, shape: z.unknown() }]);

const reviews = optional(z.object({ approvals: optional(z.number()), codeOwners: optional(z.boolean()) }));
const rules = z.object({
  classic: reviews,
  rules: optional(nodes(z.object({ type: z.string(), parameters: reviews }))),
});

/** Classic protection and rulesets both apply. A branch that does not exist has no rules. */
export function selectRules(branch: string): Selection<BranchRules> {
  return {
    name: 'Rules',
    fields: `ref(qualifiedName: $ref) {
      classic: refUpdateRule { approvals: requiredApprovingReviewCount codeOwners: requiresCodeOwnerReviews }
      rules(first: 100) { nodes { type parameters {
        ... on PullRequestParameters { approvals: requiredApprovingReviewCount codeOwners: requireCodeOwnerReview }
      } } }
    }`,
    variables: { ref: ['String!', `refs/heads/${branch}`] },
    shape: at('ref', optional(rules)).transform((ref) => {
      const asked = [ref?.classic, ...(ref?.rules ?? []).map(({ parameters }) => parameters)];
      return {
        approvals: Math.max(...asked.map((one) => one?.approvals ?? 0)),
        codeOwners: asked.some((one) => one?.codeOwners),
        mergeQueue: ref?.rules?.some(({ type }) => type === 'MERGE_QUEUE') ?? false,
      };
    }),
  };
}

export function readWorkflowState(client: Client, workflow: string): Promise<string> {
  return client.send({
    route: 'GET /repos/{owner}/{repo}/actions/workflows/{workflow}',
    params: { workflow },
    reply: at('state', z.string()),
    what: `the read of the workflow ${workflow}`,
  });
}
