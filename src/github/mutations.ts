import { z } from 'zod';
import type { PullAction } from '../model/plan.js';
import { COMMENT, type Comment, comment } from './comments.js';
import { at, nodes, optional, time } from './shapes.js';
import type { Mutation } from './writer.js';

/** A mutation of whose answer nothing is needed. */
export function plain(name: string, input: Record<string, unknown>): Mutation {
  return { name, input, shape: z.object({}) };
}

export function addComment(subjectId: string, body: string): Mutation {
  return plain('addComment', { subjectId, body });
}

/** Answers with the new comment and the ones just before it, among which is the record of a tick that was quicker. */
export function addRecord(subjectId: string, body: string): Mutation<Comment[]> {
  const latest = `comments(last: 5) { nodes { ${COMMENT} } }`;
  return {
    name: 'addComment',
    input: { subjectId, body },
    fields: `commentEdge { node { ${COMMENT} } } subject { ... on Issue { ${latest} } ... on PullRequest { ${latest} } }`,
    shape: z
      .object({ commentEdge: at('node', comment), subject: at('comments', nodes(comment)) })
      .transform(({ commentEdge: own, subject }) =>
        subject.some(({ id }) => id === own.id) ? subject : [...subject, own],
      ),
  };
}

/** Answers with the time of the edit and the two latest versions of the comment, each of which `diff` holds whole. */
export function editComment(id: string, body: string): Mutation<{ editedAt: number; versions: string[] }> {
  const history = optional(nodes(at('diff', z.string().nullable()).nullable()));
  return {
    name: 'updateIssueComment',
    input: { id, body },
    fields: 'issueComment { updatedAt userContentEdits(first: 2) { nodes { diff } } }',
    shape: at('issueComment', z.object({ updatedAt: time, userContentEdits: history })).transform(
      ({ updatedAt, userContentEdits = [] }) => ({
        editedAt: updatedAt,
        versions: userContentEdits.flatMap((version) => version ?? []),
      }),
    ),
    tolerates: ({ path }) => path?.includes('userContentEdits') === true,
  };
}

export function createIssue(input: {
  repositoryId: string;
  title: string;
  body: string;
  labelIds: string[];
}): Mutation<{ id: string; number: number; url: string }> {
  return {
    name: 'createIssue',
    input,
    fields: 'issue { id number url }',
    shape: at('issue', z.object({ id: z.string(), number: z.number(), url: z.string() })),
  };
}

export function pullMutation(action: PullAction, repositoryId: string): Mutation {
  switch (action.kind) {
    case 'merge':
      return plain('mergePullRequest', {
        pullRequestId: action.pullId,
        expectedHeadOid: action.commit,
        mergeMethod: action.method.toUpperCase(),
      });
    case 'enqueue':
      return plain('enqueuePullRequest', { pullRequestId: action.pullId, expectedHeadOid: action.commit });
    case 'undraft':
      return plain('markPullRequestReadyForReview', { pullRequestId: action.pullId });
    case 'retarget':
      return plain('updatePullRequest', { pullRequestId: action.pullId, baseRefName: action.base });
    case 'open-pull': {
      const { branch: headRefName, base: baseRefName, title, closes } = action;
      return plain('createPullRequest', { repositoryId, headRefName, baseRefName, title, body: `Closes #${closes}` });
    }
  }
}
