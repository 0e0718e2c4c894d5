/** Times are milliseconds since the epoch everywhere; these are the only conversions. */

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function toIso(time: number): string {
  return new Date(time).toISOString();
}

/** NaN where the text is not a time. */
export function fromIso(text: string): number {
  return Date.parse(text);
}

/** `2027-01-02 15:04 UTC` */
export function formatTime(time: number): string {
  return `${toIso(time).slice(0, 16).replace('T', ' ')} UTC`;
}
