import { assertedLines } from './lines.js';
import { MARK } from './references.js';

const ENDS_IN_KEYWORD = /(?<![\w-])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?: ?: ?| )$/;

/** The issues of this repository that a pull request's body closes. As on GitHub, each needs its own keyword. */
export function closedIssues(pullBody: string, repository: string): number[] {
  if (!/clos|fix|resolv/i.test(pullBody)) return [];
  const closed = assertedLines(pullBody, repository).flatMap(({ text, references }) => {
    const before = text.split(MARK);
    return references.filter((reference, index) => !reference.repository && ENDS_IN_KEYWORD.test(before[index] ?? ''));
  });
  return [...new Set(closed.map(({ number }) => number))];
}
