import type { LabelNames } from './labels.js';

const DEFAULT_PRIORITY = 2;
export const LOWEST_PRIORITY = 3;

/** By priority, highest first. */
const WORDS = [
  ['critical', 'urgent', 'blocker', 'highest', 'crítica', 'critica', 'urgente'],
  ['high', 'important', 'major', 'alta'],
  ['medium', 'med', 'normal', 'moderate', 'média', 'media'],
  ['low', 'lowest', 'minor', 'trivial', 'backlog', 'baixa'],
];

export const PRIORITY_NAME = /^(?:priority|prioridade|prio|pri)$/;

/** 0 goes first. Of several labels the highest counts, and any label beats the body. */
export function priorityOf(labels: readonly string[], names: LabelNames, fromBody?: number): number {
  const fromLabels = labels.flatMap((label) => labelPriority(label.toLowerCase(), names) ?? []);
  return fromLabels.length > 0 ? Math.min(...fromLabels) : (fromBody ?? DEFAULT_PRIORITY);
}

/** From text that is known to be a priority: `1`, `P1`, `high`, `P1 - soon`. */
export function readPriority(text: string): number | undefined {
  return levelOf(wordsOf(text)[0]);
}

function labelPriority(label: string, names: LabelNames): number | undefined {
  const prefix = names.priorityPrefix.toLowerCase();
  const prefixed = label.startsWith(prefix) ? readPriority(label.slice(prefix.length)) : undefined;
  if (prefixed !== undefined) return prefixed;
  const [first = '', second = ''] = wordsOf(label);
  if (/^p[0-4]$/.test(first)) return levelOf(first);
  if (first === 'p' || PRIORITY_NAME.test(first)) return levelOf(second);
  return PRIORITY_NAME.test(second) ? levelOf(first) : undefined;
}

function levelOf(word = ''): number | undefined {
  const digit = /^p?(\d)$/.exec(word)?.[1];
  if (digit !== undefined) return Math.min(Number(digit), LOWEST_PRIORITY);
  const level = WORDS.findIndex((words) => words.includes(word));
  return level < 0 ? undefined : level;
}

function wordsOf(text: string): string[] {
  return (
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  );
}
