/** The words that carry a text's meaning, in English and Portuguese. */

const STOP_WORDS = new Set(
  `a an the this that these those it its is are was were be been being am do does did has have had will would shall should
  must can could may might of to in on at by for from with into as and or but if then than so when while which who what
  where how there here we you i they our your their my me us also just very please some any each every all s
  o os um uma uns umas de da dos das em na nos nas ao aos por para pelo pela com que e ou se ser sao esta este isso isto
  essa esse deve devem como quando mais seu sua foi tem`.split(/\s+/),
);
const NEGATION = /^(?:no|not|never|none|nothing|neither|nor|without|nao|nunca|nem|sem|nenhuma?)$/;
const NUMBER = /\d|^(?:zero|two|three|four|five|six|seven|eight|nine|ten|twice|dois|duas|tres|quatro|cinco|dez)$/;
const WORD = /\d+(?:\.\d+)*|\p{L}+/gu;

/** In lower case and without accents. */
export function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Without stop words and the commonest endings. Every negation becomes `not`. */
export function termsOf(text: string): string[] {
  const words = folded(text).replace(/\b(?:cannot|[a-z]{2,6}n['’]t)\b/g, 'not');
  return (words.match(WORD) ?? []).filter((word) => !STOP_WORDS.has(word)).map(stem);
}

/** One such term changes what a text asks for. */
export function isDecisive(term: string): boolean {
  return term === 'not' || NUMBER.test(term);
}

/** The terms that `others` lacks, or has fewer times. */
export function surplus(terms: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const term of others) left.set(term, (left.get(term) ?? 0) + 1);
  return terms.filter((term) => {
    const count = left.get(term) ?? 0;
    left.set(term, count - 1);
    return count <= 0;
  });
}

function stem(word: string): string {
  if (NEGATION.test(word)) return 'not';
  if (NUMBER.test(word)) return word;
  const stemmed = word.replace(/(?<=..)ie[sd]$/, 'y').replace(/(?<=...)(?:ing|ed|es?|(?<!s)s)$/, '');
  // "Notes" is no negation.
  return isDecisive(stemmed) ? `${stemmed}e` : stemmed;
}
