import { withPlainLineEnds } from '../markdown.js';
import { readFrontMatter } from './front-matter.js';
import { readProse } from './prose.js';
import type { Metadata } from './schema.js';
import { visibleCharacters } from './visible.js';

export { closedIssues } from './closing.js';
export { type Metadata, metadataSchema, type Reference } from './schema.js';
export { visibleCharacters, visibleText } from './visible.js';

/** GitHub allows 65,536 characters, and each may take two UTF-16 units. */
export const MAX_BODY_CHARS = 131_072;
const MAX_DEPENDENCIES = 100;

/** `repository` is the issue's own, as `owner/name`. Never throws: what cannot be read becomes `problem`. */
export function readMetadata(body: string, repository: string): Metadata {
  if (body.length > MAX_BODY_CHARS) return held(`The body is longer than ${MAX_BODY_CHARS} characters. Shorten it.`);
  const { front, rest } = readFrontMatter(visibleCharacters(withPlainLineEnds(body)), repository);
  const { dependencies: declared, ...fields } = front;
  // Option-Space after `##` or `-` looks like a space. One that indents stays, or its line would become code.
  const prose = readProse(rest.replace(/(?<=\S)\u00a0/g, ' '), repository);
  const all = [...declared, ...prose.dependencies];
  const dependencies = [...new Map(all.map((dependency) => [JSON.stringify(dependency), dependency])).values()];
  if (dependencies.length > MAX_DEPENDENCIES) {
    const problem = `The body names ${dependencies.length} dependencies, and the limit is ${MAX_DEPENDENCIES}. Depend on a tracking issue instead.`;
    return { ...held(problem), id: fields.id };
  }
  return {
    ...fields,
    depends: dependencies.filter((dependency) => typeof dependency !== 'string'),
    dependsOnIds: dependencies.filter((dependency) => typeof dependency === 'string'),
    serializes: [...new Set(fields.serializes)],
    priority: fields.priority ?? prose.priority,
    tracking: prose.tracking,
  };
}

function held(problem: string): Metadata {
  return { depends: [], dependsOnIds: [], serializes: [], tracking: false, problem };
}
