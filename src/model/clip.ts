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

/** The size of a value as stored: JSON in UTF-8. */
export function storedBytes(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}

/** Clips text to a stored size, which escapes and other scripts can make several times its length. */
export function clipStored(text: string, maxBytes: number): string {
  let clipped = clip(text, maxBytes);
  for (let bytes = storedBytes(clipped); bytes > maxBytes; bytes = storedBytes(clipped)) {
    clipped = clip(clipped, Math.floor((clipped.length * maxBytes) / bytes));
  }
  return clipped;
}
