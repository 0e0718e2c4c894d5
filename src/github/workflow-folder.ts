/** The workflow files of a revision, as a piece of a selection. */

import { z } from 'zod';
import type { Variables } from './graphql.js';
import { at, optional } from './shapes.js';

export const WORKFLOW_FOLDER =
  'workflows: object(expression: $folder) { ... on Tree { entries { name object { ... on Blob { text } } } } }';

export function workflowFolderAt(revision: string): Variables {
  return { folder: ['String!', `${revision}:.github/workflows`] };
}

const entry = z
  .object({ name: z.string(), object: at('text', optional(z.string())) })
  .transform(({ name, object }) => ({ file: name, text: object }));

export const workflowFolder = optional(at('entries', z.array(entry))).transform((entries = []) =>
  entries.filter(({ file }) => /\.ya?ml$/.test(file)),
);
