import { z } from 'zod';
import { actorOf } from '../model/actor.js';
import type { Detail, Standing } from '../model/issue.js';
import { closedIssues, type Reference } from '../model/metadata/index.js';
import { ASSIGNMENTS, assignments } from './calls.js';
import type { GraphError } from './graphql.js';
import { PULL_STATE, pullState, pullStateFields } from './pull-state.js';
import { isAbsent, type Selection } from './reader.js';
import { ACTOR, actor, at, issueState, LABELS, labels, nodes, optional, STATE, stateFields, time } from './shapes.js';

const REPOSITORY = 'repository { nameWithOwner }';
const repositoryName = at('nameWithOwner', z.string().toLowerCase());

const PULL = `number state body headRefName isCrossRepository author ${ACTOR} ${REPOSITORY}`;
const pull = z.object({
  number: z.number(),
  state: z.string(),
  body: z.string(),
  headRefName: z.string(),
  isCrossRepository: z.boolean(),
  author: actor,
  repository: repositoryName,
});
/** An issue that mentions this one selects no field. */
const source = z.union([pull, z.strictObject({}).transform(() => null)]);

const detail = z.object({
  createdAt: time,
  lastEditedAt: optional(time),
  editor: actor,
  userContentEdits: optional(nodes(z.object({ editedAt: time, editor: actor }))),
  assignees: nodes(at('login', z.string())),
  assignments,
  issueDependenciesSummary: at('totalBlockedBy', z.number()),
  blockedBy: nodes(z.object({ number: z.number(), ...stateFields, repository: repositoryName }).nullable()),
  subIssuesSummary: z.object({ total: z.number(), completed: z.number() }),
  closedByPullRequestsReferences: nodes(pull.nullable()),
  timelineItems: nodes(at('source', source.nullable()).nullable()),
});

/** Linked things in repositories that the token cannot see come back as nulls with an error. */
function isHidden({ type, path }: GraphError): boolean {
  return (type === 'FORBIDDEN' || type === 'NOT_FOUND') && path?.[3] === 'nodes' && path[2] !== 'userContentEdits';
}

export function selectDetail(number: number, repository: string): Selection<Detail | null> {
  return {
    name: 'Detail',
    fields: `issue(number: $number) {
      createdAt lastEditedAt editor ${ACTOR}
      userContentEdits(first: 100) { nodes { editedAt editor ${ACTOR} } }
      assignees(first: 10) { nodes { login } }
      assignments: ${ASSIGNMENTS}
      issueDependenciesSummary { totalBlockedBy }
      blockedBy(first: 100) { nodes { number ${STATE} ${REPOSITORY} } }
      subIssuesSummary { total completed }
      closedByPullRequestsReferences(first: 20) { nodes { ${PULL} } }
      timelineItems(last: 50, itemTypes: [CROSS_REFERENCED_EVENT]) {
        nodes { ... on CrossReferencedEvent { source { ... on PullRequest { ${PULL} } } } }
      }
    }`,
    variables: { number: ['Int!', number] },
    shape: at('issue', detail.transform((node) => toDetail(node, number, repository.toLowerCase())).nullable()),
    tolerates: (error) => isAbsent(error) || isHidden(error),
  };
}

function toDetail(node: z.infer<typeof detail>, number: number, own: string): Detail {
  // The history begins with the text as it was created, which is no edit.
  const history = (node.userContentEdits ?? []).filter(({ editedAt }) => editedAt > node.createdAt);
  const last = node.lastEditedAt === undefined ? [] : [{ editedAt: node.lastEditedAt, editor: node.editor }];
  const blockers = node.blockedBy.map((blocker) => {
    if (!blocker) return undefined;
    const reference = {
      number: blocker.number,
      repository: blocker.repository === own ? undefined : blocker.repository,
    };
    return { reference, state: issueState(blocker) };
  });
  // GitHub links a pull request only if it targets the default branch, so mentions are read for the keyword too.
  const mentioning = node.timelineItems.filter((one) => one && closedIssues(one.body, own).includes(number));
  return {
    edits: [...history, ...last].map(({ editedAt, editor }) => ({ at: editedAt, by: editor })),
    assignees: node.assignees.map((login) => actorOf(login)),
    assignments: node.assignments,
    blockers: node.issueDependenciesSummary > blockers.length ? [...blockers, undefined] : blockers,
    openSubIssues: node.subIssuesSummary.total - node.subIssuesSummary.completed,
    pulls: [...node.closedByPullRequestsReferences, ...mentioning].flatMap((one) =>
      one?.state === 'OPEN' && one.repository === own
        ? { number: one.number, author: one.author, branch: one.headRefName, fromFork: one.isCrossRepository }
        : [],
    ),
  };
}

const standing = z.union([
  z
    .object({ ...stateFields, labels })
    .transform((node): Standing => ({ state: issueState(node), labels: node.labels })),
  z.object(pullStateFields).transform((node): Standing => ({ state: pullState(node), labels: [] })),
]);

export function selectStanding({ repository, number }: Reference): Selection<Standing | null> {
  return {
    name: 'Standing',
    repository,
    fields: `issueOrPullRequest(number: $number) { ... on Issue { ${STATE} ${LABELS} } ... on PullRequest { ${PULL_STATE} } }`,
    variables: { number: ['Int!', number] },
    shape: at('issueOrPullRequest', standing.nullable()).nullable(),
    weight: 0.25,
    tolerates: (error) =>
      isAbsent(error) || (repository !== undefined && ['NOT_FOUND', 'FORBIDDEN'].includes(error.type ?? '')),
  };
}
