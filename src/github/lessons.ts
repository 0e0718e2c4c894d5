import { z } from 'zod';
import { COMMENT, comment, recordAmong, type Trust } from './comments.js';
import type { Selection } from './reader.js';
import { at, nodes } from './shapes.js';

/** From the last hundred merged issues, whichever order merged them. A record is nearly always among the last comments. */
export function selectLessons(doneLabel: string, trust: Trust): Selection<string[]> {
  return {
    name: 'Lessons',
    fields: `issues(first: 100, states: CLOSED, labels: $labels, orderBy: { field: UPDATED_AT, direction: DESC }) {
      nodes { number comments(last: 5) { nodes { ${COMMENT} } } }
    }`,
    variables: { labels: ['[String!]', [doneLabel]] },
    shape: at('issues', nodes(z.object({ number: z.number(), comments: nodes(comment) }))).transform((issues) =>
      issues.flatMap(({ number, comments }) => recordAmong(comments, number, trust).stored?.value.lessons ?? []),
    ),
    weight: 15,
  };
}
