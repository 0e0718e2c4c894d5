/** Puts Markdown together, for pages, prompts and issue bodies alike. */

/** A piece of a text, or what a condition leaves in its place. */
export type Part = string | false | undefined;

export function joined(separator: string, ...parts: Part[]): string {
  return parts.filter(Boolean).join(separator);
}

export function blocks(...parts: Part[]): string {
  return joined('\n\n', ...parts);
}

export function bullets(rows: readonly Part[]): string {
  return joined('\n', ...rows.map((row) => row && `- ${row}`));
}

/** In a fence that no run of backticks in the text can close. */
export function codeBlock(text: string, language = ''): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
