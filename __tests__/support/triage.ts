import type { Pool } from './pool.js';

export const VAGUE = { answer: { verdict: 'vague', type: 'feature', reason: 'It names no outcome.' } };
export const INTENT = { answer: { verdict: 'clear', type: 'intent', reason: 'It is several pieces of work.' } };
export const QUESTION = { answer: { verdict: 'question', question: 'Monthly or yearly?' } };

export function refined(body: string, title = 'Bill customers') {
  return { answer: { verdict: 'refined', title, body } };
}

export function issuesOf(...titles: string[]) {
  return { answer: { items: titles.map((title) => ({ title, body: `What it takes: ${title}.` })), lessons: [] } };
}

/** Opens an issue that a maintainer has labelled for triage, and gives its number. */
export function idea(pool: Pool, issue: Record<string, unknown> = {}) {
  return pool.world.github.createIssue({ title: 'Billing', body: 'Money?', labels: ['agent:new'], ...issue }).number;
}

export function stagesOf(pool: Pool, number: number) {
  return pool.world.cursor.runsFor(number).map(({ stage }) => stage);
}

/** The children and follow-ups, oldest first. */
export function offspring(pool: Pool) {
  return pool.world.github
    .issues()
    .filter(({ body }) => /^(?:Part of|Follow-up to) #/m.test(body))
    .sort((one, other) => one.number - other.number);
}

export function titlesOf(issues: { title: string }[]) {
  return issues.map(({ title }) => title);
}
