import { closest, distance } from 'fastest-levenshtein';

/** The choice that a misspelt word was most likely meant to be, if any is near enough. */
function likelyMeant(word: string, choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  const typed = word.trim().toLowerCase();
  const nearest = closest(typed, choices);
  if (distance(typed, nearest) <= Math.min(typed.length / 2, Math.max(2, nearest.length / 3))) return nearest;
  if (typed.length < 3) return undefined;
  return choices.find((choice) => choice.includes(typed) || typed.includes(choice));
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(word: string, choices: readonly string[]): string {
  const meant = likelyMeant(word, choices);
  return meant === undefined ? '' : ` Did you mean \`${meant}\`?`;
}

export function oneOf(choices: readonly string[]): string {
  return choices.length === 1 ? `${choices[0]}` : `one of ${choices.join(', ')}`;
}
