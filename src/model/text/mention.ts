import type { Token } from '../markdown.js';
import { visibleText } from '../metadata/index.js';
import { CODE, SINGLE_TILDES, visibleTokens } from '../metadata/lines.js';
import { folded } from './words.js';

const MAX_CALLS = 10;
/** A whole word: no part of a path, a file's name, a team or an e-mail address. */
const CALL =
  /(?:^[ \t\u00a0\ufeff]*\/|@(?<![\p{L}\d_/@\\]@))[\p{L}\d][\p{L}\d_-]{0,63}(?:\[bot\])?(?![\p{L}\d_/@-]|\.[\p{L}\d])/gimu;
const OTHER_LINK = /<a[ >](?:(?!<a[ >])[\s\S])*?<\/a>|(?:https?:\/\/|www\.)\S+/gi;

type Intent = 'review' | 'fix';

const SENTENCE_END = /[.!?](?=\s|$)(?!\s(?:then|depois)\b)|\n/;
const CLAUSE_END = /[.,;:]|\b(?:and|then|but|e|depois|mas)\b/;
const COURTESY =
  /^(?:\s|\b(?:please|pls|kindly|just|only|now|also|hey|hi|can|could|would|will|you|i|we|need|want|to|por favor|favor|pode|poderia|podes|voce|so|apenas|agora)\b)*/;
const ASKS_FOR_REVIEW =
  /^(?:(?:re-?)?review|ptal|(?:take|have) (?:a|another) look|look (?:at|over)|check|(?:do |give (?:it|this) )?(?:a|another) (?:code )?review|revis[ae]r?|revisao|analis[ae]r?|avali[ae]r?|verifi(?:que|car?)|(?:de|da|dar) uma olhada|fa(?:ca|z|zer) (?:a|uma) revisao)\b/;
const ASKS_FOR_FIX =
  /^(?:fix|address|resolve|repair|correct|apply|implement|update|change|rename|add|remove|delete|rebase|refactor|make(?! sure)|corri(?:ja|ge|gir)|consert[ae]r?|arrum[ae]r?|ajust[ae]r?|resolv(?:a|er)|apli(?:que|car?)|atualiz[ae]r?|alter[ae]r?|adicion[ae]r?|remov(?:a|er)|renome(?:ie|ar))\b(?! nothing| nada| me\b)/;
const DENIED = new RegExp(
  String.raw`\b(?:do not|don['’]t|never|nao) ${ASKS_FOR_FIX.source.slice(1)}.*?(?=\b(?:just|only|but|apenas|mas)\b|$)`,
  'g',
);

/** The text without its hidden content, if its author addresses the pool in it. */
export function requestIn(text: string, trigger: string): string | undefined {
  const addresses = (where: string): boolean => everyCall(where).includes(trigger.toLowerCase());
  return addresses(text) && addresses(ownWords(text)) ? visibleText(text).trim() : undefined;
}

/** The words that might address the pool, found without parsing. Those with a slash are the last to be cut off. */
export function callsIn(body: string): string[] {
  const calls = [...new Set(everyCall(body))];
  return ['/', '@'].flatMap((sign) => calls.filter((call) => call.startsWith(sign))).slice(0, MAX_CALLS);
}

/**
 * The first sentence that asks for something decides, from the trigger's line on. Above that line only a review can be
 * asked for, since a description lists its changes in the very words that ask for a fix.
 */
export function intentOf(request: string, trigger: string): Intent | undefined {
  const [words, call] = [folded(ownWords(request)), folded(trigger)];
  const line = words.lastIndexOf('\n', words.indexOf(call)) + 1;
  const intents = (text: string): (Intent | undefined)[] =>
    text.replaceAll(call, '\n').split(SENTENCE_END).map(intentOfSentence);
  return intents(words.slice(line)).find(Boolean) ?? intents(words.slice(0, line)).find((one) => one === 'review');
}

/** Only a verb that opens a clause asks for anything: "review the fix" asks for no fix, nor does "do not add, remove". */
function intentOfSentence(sentence: string): Intent | undefined {
  const asks = (text: string, verbs: RegExp): boolean =>
    text.split(CLAUSE_END).some((clause) => verbs.test(clause.replace(COURTESY, '')));
  if (asks(sentence.replace(DENIED, ''), ASKS_FOR_FIX)) return 'fix';
  return asks(sentence, ASKS_FOR_REVIEW) ? 'review' : undefined;
}

function everyCall(text: string): string[] {
  return (text.match(CALL) ?? []).map((call) => call.trim().toLowerCase());
}

/** Plain text, without quotations, code, links and what is struck through. */
function ownWords(markdown: string): string {
  const lines: string[] = [];
  let quoted = 0;
  for (const { tag, nesting, children } of visibleTokens(markdown)) {
    if (tag === 'blockquote') quoted += nesting;
    if (quoted === 0 && children) lines.push(ownInline(children));
  }
  return lines.join('\n').replace(SINGLE_TILDES, CODE).replace(OTHER_LINK, CODE);
}

function ownInline(tokens: Token[]): string {
  let setApart = 0;
  const parts = tokens.map(({ type, tag, nesting, content }) => {
    if (tag === 's' || tag === 'a') setApart += nesting;
    if (setApart > 0 || type === 'code_inline') return CODE;
    if (tag === 'br') return '\n';
    return type === 'text' ? content : '';
  });
  return parts.join('');
}
