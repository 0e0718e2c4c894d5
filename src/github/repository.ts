import { z } from 'zod';
import { type Actor, actorOf } from '../model/actor.js';
import type { Repository } from '../model/snapshot.js';
import type { Client } from './client.js';
import { nullIfMissing } from './errors.js';
import { allNodes, type Reader, type Selection } from './reader.js';
import { at, FORWARD, nodes, type Page, page, time } from './shapes.js';

export const selectViewer: Selection<Actor> = {
  name: 'Viewer',
  root: true,
  fields: 'viewer { login }',
  shape: at('login', z.string()).transform((login) => actorOf(login)),
};

export const selectRepository: Selection<Repository> = {
  name: 'Repository',
  fields: 'id databaseId nameWithOwner url defaultBranchRef { name }',
  shape: z
    .object({
      id: z.string(),
      databaseId: z.number(),
      nameWithOwner: z.string(),
      url: z.string(),
      defaultBranchRef: z
        .object({ name: z.string() }, 'The repository has no commit yet. Push one')
        .transform(({ name }) => name),
    })
    .transform(({ nameWithOwner: name, defaultBranchRef: defaultBranch, ...rest }) => ({
      ...rest,
      name,
      defaultBranch,
    })),
};

/** `null` when there is no such file. */
export function selectFile(revision: string, path: string): Selection<string | null> {
  return {
    name: 'File',
    fields: 'object(expression: $expression) { ... on Blob { text } }',
    variables: { expression: ['String!', `${revision}:${path}`] },
    shape: at('object', at('text', z.string({ error: `${path} must be a text file in UTF-8` })).nullable()),
  };
}

const listed = z.object({ number: z.number(), updatedAt: time });
export type Listed = z.infer<typeof listed>;

export function selectLabelled(labels: string[], cursor?: string): Selection<Page<Listed>> {
  return {
    name: 'InProgress',
    fields: `issues(first: 100, after: $cursor, states: OPEN, labels: $labels) { ${FORWARD} nodes { number updatedAt } }`,
    variables: { labels: ['[String!]', labels], cursor: ['String', cursor] },
    shape: at('issues', page(listed)),
  };
}

/** Only the latest, since people leave such labels on closed issues for good. The records find any others. */
export function selectJustClosed(labels: string[]): Selection<Listed[]> {
  return {
    name: 'JustClosed',
    fields: `issues(first: 10, states: CLOSED, labels: $labels, orderBy: { field: UPDATED_AT, direction: DESC }) {
      nodes { number updatedAt }
    }`,
    variables: { labels: ['[String!]', labels] },
    shape: at('issues', nodes(listed)),
  };
}

export interface Labelled {
  open: Listed[];
  closed: Listed[];
}

/** The issues that have any of these labels. */
export async function readLabelled(reader: Reader, labels: string[]): Promise<Labelled> {
  const [first, closed] = await Promise.all([
    reader.read(selectLabelled(labels)),
    reader.read(selectJustClosed(labels)),
  ]);
  return { open: await allNodes(first, (cursor) => reader.read(selectLabelled(labels, cursor))), closed };
}

/** Maintain reads as `write` here, and triage as `read`. */
export async function hasWriteAccess(client: Client, username: string): Promise<boolean> {
  const permission = await client
    .send({
      route: 'GET /repos/{owner}/{repo}/collaborators/{username}/permission',
      params: { username },
      reply: at('permission', z.string()),
      what: `the read of ${username}'s permission`,
    })
    .catch(nullIfMissing);
  return permission === 'admin' || permission === 'write';
}
