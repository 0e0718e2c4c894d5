import { readMetadata, visibleText } from '../metadata/index.js';
import { unescapeTitle } from './agent-markdown.js';
import { MAX_POSTED_CHARS, plainTitle, splitEndMarker, splitFrontMatter, type Text } from './body.js';
import { framed } from './steady-metadata.js';
import { isDecisive, surplus, termsOf } from './words.js';

const MAX_REWORDED_TERMS = 2;
const LIST_MARKER = /^[ \t>]*(?:[-*+]|\d{1,3}[.)])[ \t]+(?:\[[ x]\])?/gim;
const DECORATION = /<\/?(?:b|i|em|strong|br|kbd|details|summary) ?\/?>|^ *(?:```|~~~).*/gim;

/** The refiner's text with the metadata as it was. Undefined if that cannot be had, is empty or is too long. */
export function rewriteOf(current: Text, proposed: Text, repository: string): Text | undefined {
  if (proposed.body.length > MAX_POSTED_CHARS) return undefined;
  const wanted = readMetadata(current.body, repository);
  const { head } = splitFrontMatter(current.body, repository);
  const tail = splitEndMarker(current.body).marker;
  const { body, text, steady } = framed(proposed.body, { head, tail, wanted, repository });
  if (!steady || text === '' || body.length > MAX_POSTED_CHARS) return undefined;
  return { title: plainTitle(proposed.title) || current.title, body };
}

/** Whether a rewrite asks for anything else, as opposed to saying the same in another form. */
export function changesSubstance(before: Text, after: Text): boolean {
  const [old, fresh] = [substanceOf(before), substanceOf(after)];
  const added = surplus(fresh.terms, old.terms);
  const removed = surplus(old.terms, fresh.terms);
  if ([added, removed].some((terms) => terms.length > MAX_REWORDED_TERMS || terms.some(isDecisive))) return true;
  // A criterion can be as short as a rewording, but it brings a list item along with its words.
  return (fresh.items - old.items) * (added.length - removed.length) > 0;
}

function substanceOf({ title, body }: Text): { terms: string[]; items: number } {
  const text = unescapeTitle(visibleText(body)).replace(DECORATION, ' ');
  return { terms: termsOf(`${title}\n${text.replace(LIST_MARKER, '')}`), items: text.match(LIST_MARKER)?.length ?? 0 };
}
