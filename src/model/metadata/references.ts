import type { Dependency, Reference } from './schema.js';

const REPOSITORY = String.raw`[\w-]{1,39}/[\w.-]{1,100}`;
/** Nine digits at most, so that every number fits GraphQL's `Int`. */
const NUMBER = String.raw`[1-9]\d{0,8}`;
const BY_URL = String.raw`(?:https?://[\w.:-]{1,100}|(?:www\.)?github\.com)/(${REPOSITORY})/(?:issues|pull)/(${NUMBER})\b(?:[/?#][\w/?#=&%-]*)?`;
const BY_NUMBER = String.raw`(?:(${REPOSITORY})#|(?:pr|issue)?#|gh-)(${NUMBER})\b`;
export const REFERENCE = new RegExp(String.raw`(?<![\w&])(?:${BY_URL}|${BY_NUMBER})`, 'gi');

/** Stands for a reference in `Marked.text`, so that patterns over a sentence need not know its many forms. */
export const MARK = '\ufffc';

export const NOTHING = /^(?:none|nothing|no|n\/?a|nil|null|no response|nenhuma?|nada|[-–—]*)$/i;

export interface Marked {
  text: string;
  /** One for each mark, in order. */
  references: Reference[];
}

export function hasReference(text: string): boolean {
  return /#\d|gh-\d|\/(?:issues|pull)\/\d/i.test(text);
}

export function markReferences(text: string, ownRepository: string): Marked {
  const references: Reference[] = [];
  const marked = text
    .replaceAll(MARK, '')
    .replace(REFERENCE, (_, urlRepository, urlNumber, shortRepository, shortNumber) => {
      const repository: string | undefined = (urlRepository ?? shortRepository)?.toLowerCase();
      const number = Number(urlNumber ?? shortNumber);
      references.push(repository && repository !== ownRepository.toLowerCase() ? { repository, number } : { number });
      return MARK;
    });
  return { text: marked, references };
}

/** `12` as an issue's number, or `B4` as an id. */
export function bareDependency(word: string): Dependency | undefined {
  if (/^\d+$/.test(word)) return word.length <= 9 && Number(word) > 0 ? { number: Number(word) } : undefined;
  return /^[\p{L}\d][\p{L}\d_.+/-]{0,99}$/u.test(word) ? word.toLowerCase() : undefined;
}
