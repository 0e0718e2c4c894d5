/** Finds dependencies in one line. It is in lower case, with single spaces and a mark for each reference. */
import type { Line } from './lines.js';
import { bareDependency, MARK } from './references.js';
import type { Dependency, Reference } from './schema.js';

const VERBS =
  'depend(?:s|ing|ent)?[ _-]?(?:directly |also )?(?:up)?on|blocked[ _-]?(?:by|on|until)|dependem? d[eoa]s?|bloquead[oa] (?:por|pel[oa]s?)';
/** Too common in other senses to count unless the reference follows at once. */
const WEAK_VERBS = 'requires|needs|wait(?:s|ing) (?:on|for)';
/** These count only as the name of a field. */
const NOUNS = 'depends|dependenc(?:y|ies)|depend[eê]ncias?|blockers?|prerequisites?|pr[eé]-requisitos?';
const LEAD = new RegExp(
  String.raw`(?<![\p{L}\d-])(?:(?:${VERBS})(?!\p{L})|(?<weak>${WEAK_VERBS})(?!\p{L})|(?:${NOUNS})(?= ?(?:[:(/${MARK}–—-]|$)))`,
  'gu',
);

const DENIAL =
  /(?:\b(?:not|no|never|nor|neither|nothing|cannot|n[aã]o|nem|sem)|n['’]t) (?:(?:longer|be|been|actually|currently|directly|really|strictly|hard|known|mais|est[aá]|é) ){0,3}$/;
const OTHER_SUBJECT = new RegExp(`(?:^|[.;,] |\\b(?:and|but|that) )${MARK}(?::? (?:is |also )?| \\()$`);
const LOOK_BEHIND_CHARS = 40;

const SENTENCE_END = /[.!?](?: |$)/;
const FILLER = /^(?:[^\p{L}\d]|\b(?:issues?|prs?|pull requests?|both|also|on|by|de|d[oa]|por)\b)*$/u;
const SEPARATOR = /[,;&+/]|\b(?:and|or|plus|as well as|e|ou)\b/;
const NONE = /^\P{L}*(?:none|nothing|no|n\/a|nenhuma?|nada)(?![\p{L}-])/u;
/** Another relation to the issue that follows. */
export const OTHER_RELATION =
  /\b(?:see|cf|(?:un)?block(?:s|ing)|(?:required|needed) (?:by|for)|enables|part of|parent|epic|relate[ds]|similar|(?:un)?like|not|closes|fixes|resolves|follow-?ups?|ver|veja|bloqueia|relacionad[oa]s?)\b(?: (?:also|to|on|by|issues?|prs?))*\P{L}*$/u;
const MAX_HEADING_CHARS = 80;
const MAX_WORDS_BEFORE_REFERENCE = 8;
const ANNOUNCES_LIST = /^(?:\P{L}*|[^.]{0,40}:| ?\([^()]*\)| ?\/ ?[\p{L} ]{1,20})$/u;
/** In "Blocked by the new schema (see #12)", the aside names the very thing. */
const NAMING_ASIDE = new RegExp(String.raw`^([^${MARK}]*\p{L} \()see (?=${MARK})`, 'u');
const RANGE = /^(?:[-–]|\.\.| to | through )$/;
/** One more than an issue may have, so that a longer range is refused and not cut short. */
const MAX_RANGE = 101;

/** Such as "Technical dependencies and risks" or "Does this depend on other issues?", but not "Update dependencies". */
const HEADING = new RegExp(
  String.raw`^\P{L}*(?:(?:technical|issue|task|external|upstream|hard|known|other|any|(?:does|is) this(?: issue)?) |[\p{L} ]{1,20}(?: and |[&/] ?))?` +
    String.raw`(?:${VERBS}|${NOUNS})(?:(?: and | ?[&/,] ?)[\p{L} ]{1,20}|(?: (?:which|what|any|(?:an)?other))* (?:issue|pr)(?:s|\(s\))?)?\P{L}*$`,
  'u',
);

export interface Reading {
  dependencies: Dependency[];
  /** The line ends on a phrase such as "Blocked by:", whose objects follow below. */
  announces: boolean;
}

/** Undefined if the line has no phrase of dependency. */
export function readSentences({ text, references, kind }: Line): Reading | undefined {
  const leads = [...text.matchAll(LEAD)].filter((lead) => !lead.groups?.weak || isFieldOrDirect(text, lead));
  if (leads.length === 0) return undefined;
  const reading: Reading = { dependencies: [], announces: false };
  let passed = marksIn(text.slice(0, leads[0]?.index));
  for (const [index, lead] of leads.entries()) {
    const before = text.slice(Math.max(0, lead.index - LOOK_BEHIND_CHARS), lead.index);
    const value = text.slice(lead.index + lead[0].length, leads[index + 1]?.index);
    const own = references.slice(passed, passed + marksIn(value));
    passed += own.length;
    if (DENIAL.test(before) || OTHER_SUBJECT.test(before)) continue;
    const opensLine = !/\p{L}/u.test(before);
    reading.dependencies.push(...referencesIn(opensLine ? value.replace(NAMING_ASIDE, '$1') : value, own, opensLine));
    if (opensLine && kind !== 'heading') reading.dependencies.push(...bareList(value));
    reading.announces =
      index === leads.length - 1 && ANNOUNCES_LIST.test(value) && own.length === 0 && (opensLine || kind !== 'heading');
  }
  return reading;
}

/** One that says more than "Dependencies", and so may have other things below it too. */
export function isMixedHeading({ kind, text, references }: Line): boolean {
  return kind === 'heading' && references.length === 0 && text.length <= MAX_HEADING_CHARS && HEADING.test(text);
}

/** A line that stands under such a phrase. */
export function readValue({ text, references }: Line): Dependency[] {
  return [...referencesIn(text, references, true), ...bareList(text)];
}

function isFieldOrDirect(text: string, lead: RegExpExecArray): boolean {
  const end = lead.index + lead[0].length;
  const [gap = '', rest] = text.slice(end, end + LOOK_BEHIND_CHARS).split(MARK);
  return FILLER.test(gap) && !SENTENCE_END.test(gap) && (rest !== undefined || lead.index === 0);
}

/** The references that the text lists, up to where it turns to something else. */
function referencesIn(text: string, references: Reference[], isField: boolean): Reference[] {
  const [opening = '', ...gaps] = text.split(MARK).slice(0, -1);
  if (NONE.test(opening) || SENTENCE_END.test(opening) || OTHER_RELATION.test(opening.slice(-LOOK_BEHIND_CHARS)))
    return [];
  if (!isField && (/[,;]/.test(opening) || opening.trim().split(' ').length > MAX_WORDS_BEFORE_REFERENCE)) return [];
  const listed = references.slice(0, 1);
  let inAside = false;
  for (const [index, reference] of references.slice(1).entries()) {
    let gap = (gaps[index] ?? '').replace(/\([^()]*\)/g, '');
    if (inAside && !gap.includes(')')) continue;
    if (inAside) gap = gap.slice(gap.indexOf(')') + 1);
    inAside = gap.includes('(') && !continuesList(gap);
    if (inAside) continue;
    if (RANGE.test(gap) && listed.length <= MAX_RANGE) listed.push(...between(listed.at(-1), reference));
    else if (!continuesList(gap)) break;
    listed.push(reference);
  }
  return listed;
}

function between(first: Reference | undefined, last: Reference): Reference[] {
  if (!first || first.repository !== last.repository) return [];
  const length = Math.min(last.number - first.number - 1, MAX_RANGE);
  return Array.from({ length }, (_, index) => ({ ...first, number: first.number + index + 1 }));
}

function continuesList(gap: string): boolean {
  if (SENTENCE_END.test(gap) || OTHER_RELATION.test(gap.slice(-LOOK_BEHIND_CHARS))) return false;
  const parts = gap.split(SEPARATOR);
  const last = parts.at(-1) ?? '';
  return FILLER.test(last) || (parts.length > 1 && /^ (?:on |by )?the |\($/.test(last));
}

/** `12, 13` or `B4`, when that is all there is. */
function bareList(text: string): Dependency[] {
  const words = text.split(/[\s:,;[\]]|\b(?:and|e|issues?|prs?)\b|\.$/).filter((word) => word !== '' && word !== MARK);
  if (!words.every((word) => /^(?:[a-z]{1,8}-?)?\d+$/.test(word))) return [];
  return words.flatMap((word) => bareDependency(word) ?? []);
}

function marksIn(text: string): number {
  return text.split(MARK).length - 1;
}
