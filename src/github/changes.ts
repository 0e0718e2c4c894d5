import { z } from 'zod';
import { type ChangedFile, type OpenPull, pathsOf } from '../model/pull.js';
import type { Client } from './client.js';
import { allNodes, type Reader, type Selection } from './reader.js';
import { at, FORWARD, type Page, page } from './shapes.js';

/** A comparison lists no more files than this. */
const MAX_COMPARED_FILES = 300;

const file = z
  .object({
    filename: z.string(),
    previous_filename: z.string().optional(),
    status: z.string(),
    patch: z.string().optional(),
  })
  .transform(
    ({ filename, previous_filename, status, patch }): ChangedFile => ({
      path: filename,
      previousPath: previous_filename,
      removed: status === 'removed',
      patch,
    }),
  );

/** Over REST, since GraphQL has neither the patch nor a renamed file's old path. */
export function readDiff(client: Client, number: number): Promise<ChangedFile[]> {
  return client.list({
    route: 'GET /repos/{owner}/{repo}/pulls/{number}/files',
    params: { number },
    reply: z.array(file),
    what: `the read of the files of #${number}`,
  });
}

/** The paths that the base has changed since the commit left it, or `null` if they are too many to list. */
export async function readBaseChanges(client: Client, base: string, commit: string): Promise<string[] | null> {
  const files = await client.send({
    route: 'GET /repos/{owner}/{repo}/compare/{commit}...{base}',
    params: { base, commit, per_page: 1 },
    reply: at('files', z.array(file)),
    what: `the comparison of ${commit} with its base`,
  });
  return files.length < MAX_COMPARED_FILES ? files.flatMap(pathsOf) : null;
}

const PATHS = `${FORWARD} nodes { path }`;
const paths = page(at('path', z.string()));

export function selectOpenPulls(cursor?: string): Selection<Page<{ number: number; files: Page<string> }>> {
  return {
    name: 'OpenPulls',
    fields: `pullRequests(first: 100, after: $cursor, states: OPEN) { ${FORWARD} nodes { number files(first: 100) { ${PATHS} } } }`,
    variables: { cursor: ['String', cursor] },
    shape: at('pullRequests', page(z.object({ number: z.number(), files: paths }))),
    weight: 30,
  };
}

export function selectMorePaths(number: number, cursor: string): Selection<Page<string>> {
  return {
    name: 'MorePaths',
    fields: `pullRequest(number: $number) { files(first: 100, after: $cursor) { ${PATHS} } }`,
    variables: { number: ['Int!', number], cursor: ['String!', cursor] },
    shape: at('pullRequest', at('files', paths)),
  };
}

export async function readOpenPulls(reader: Reader): Promise<OpenPull[]> {
  const pulls = await allNodes(await reader.read(selectOpenPulls()), (cursor) => reader.read(selectOpenPulls(cursor)));
  return Promise.all(
    pulls.map(async ({ number, files }) => ({
      number,
      paths: await allNodes(files, (cursor) => reader.read(selectMorePaths(number, cursor))),
    })),
  );
}
