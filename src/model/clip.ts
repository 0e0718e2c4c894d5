const MAX_QUOTED_CHARS = 80;

/** At most `maxChars` UTF-16 units, ending in an ellipsis where it was cut, and never within a character. */
export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

/** Someone's text as a short, quoted part of a one-line message. */
export function quoted(text: string): string {
  return JSON.stringify(clip(text, MAX_QUOTED_CHARS));
}
