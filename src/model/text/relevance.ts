import MiniSearch from 'minisearch';
import { visibleText } from '../metadata/index.js';
import type { Text } from './body.js';
import { folded, isDecisive, surplus, termsOf } from './words.js';

const MAX_LESSONS = 5;
const MAX_LESSON_CHARS = 1500;
const MAX_QUERY_TERMS = 300;
const TITLE_BOOST = 3;
/** A title may add one term for every so many that it shares, and still name the same task. */
const SHARED_TERMS_PER_EXTRA = 4;

/** The best first. Of lessons that score the same, the earlier one wins. */
export function relevantLessons(lessons: string[], issue: Text): string[] {
  const distinct = [...new Set(lessons)];
  if (distinct.length === 0) return [];
  const index = new MiniSearch({ fields: ['text'], tokenize: topicsOf });
  index.addAll(distinct.map((text, id) => ({ id, text })));
  const inTitle = topicsOf(issue.title);
  const terms = [...new Set([...inTitle, ...topicsOf(visibleText(issue.body))])].slice(0, MAX_QUERY_TERMS);
  const hits = index.search(terms.join(' '), {
    tokenize: (query) => query.split(' '),
    boostTerm: (term) => (inTitle.includes(term) ? TITLE_BOOST : 1),
  });

  const chosen: string[] = [];
  let room = MAX_LESSON_CHARS;
  for (const { id } of hits.sort((one, other) => other.score - one.score || one.id - other.id)) {
    const lesson = distinct[id] ?? '';
    if (lesson.length > room) continue;
    room -= lesson.length;
    if (chosen.push(lesson) === MAX_LESSONS) break;
  }
  return chosen;
}

/** Whether one of `titles` names the same task. A word in place of another makes a different one. */
export function isDuplicate(title: string, titles: Iterable<string>): boolean {
  const own = [...new Set(termsOf(title))];
  for (const other of titles) {
    if (own.length === 0 ? other === title : nearlySame(own, other) && sameDirection(title, other)) return true;
  }
  return false;
}

function nearlySame(own: string[], title: string): boolean {
  const other = [...new Set(termsOf(title))];
  const [fewer, more] = own.length < other.length ? [own, other] : [other, own];
  if (!fewer.every((term) => more.includes(term))) return false;
  const extra = surplus(more, fewer);
  return extra.length * SHARED_TERMS_PER_EXTRA <= fewer.length && !extra.some(isDecisive);
}

/** "JSON to YAML" has the words of "YAML to JSON". */
function sameDirection(one: string, other: string): boolean {
  const [first, second] = [one, other].map((title) => termsOf(folded(title).split(/ (?:to|into|para) /)[1] ?? '')[0]);
  return !first || !second || first === second;
}

function topicsOf(text: string): string[] {
  return termsOf(text).filter((term) => !isDecisive(term));
}
