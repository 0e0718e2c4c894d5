import { INTENT, issuesOf, QUESTION, refined, VAGUE } from '../support/triage.js';
import type { Behaviour } from '../world/cursor/cursor.js';

export interface Story {
  title: string;
  labels: string[];
  body: string;
  /** Why it is in the demo. */
  note?: string;
  /** What its agents do, by stage, and in a list by turn. Anything left out is an ordinary, successful run. */
  agents?: Record<string, Partial<Behaviour> | Partial<Behaviour>[]>;
  /** What the maintainer answers when asked. */
  answer?: string;
  /** The issues that the pool must have opened for it. */
  offspring?: Story[];
  /** The stages that must have run, in order. */
  stages: string[];
  ending: 'merged' | 'split' | 'blocked' | 'untouched';
  /** The issue that must have merged before this one starts. */
  after?: number;
}

export const ORDER = { 'max-slots': 3, 'budget-usd': 60, until: '8h' };

const SMOOTH = { stages: ['implement', 'review'], ending: 'merged' as const };

const DEBT: Story = { title: 'Retry reminders that bounce', labels: [], body: '', stages: [], ending: 'untouched' };
const CHILDREN: Story[] = [
  { title: 'Find overdue invoices', labels: [], body: '', agents: { implement: { minutes: 6 } }, ...SMOOTH },
  {
    title: 'Email a reminder for each overdue invoice',
    labels: [],
    body: '',
    agents: { implement: { minutes: 8 }, 'follow-ups': issuesOf(DEBT.title) },
    offspring: [DEBT],
    ...SMOOTH,
  },
];

/** Oldest first: the first is issue 1. */
export const BACKLOG: Story[] = [
  {
    title: 'Add an invoices table',
    labels: ['ready', 'prio:P1', 'needs:migration'],
    body: 'Store one row for each invoice, with its customer, total and due date.',
    note: 'takes the migrations lock',
    agents: { implement: { minutes: 14, usd: 1.35, files: { 'db/migrations/014_invoices.sql': 'create table …' } } },
    ...SMOOTH,
  },
  {
    title: 'Export invoices as CSV',
    labels: ['ready', 'prio:P1'],
    body: 'Add a download button to the billing page.\n\nDepends on #1',
    note: 'depends on #1',
    agents: { implement: { minutes: 11, usd: 0.92 } },
    after: 1,
    ...SMOOTH,
  },
  {
    title: 'Index orders by customer',
    labels: ['ready', 'prio:P1', 'needs:migration'],
    body: 'The order history takes four seconds to load for large accounts.',
    note: 'needs the same lock as #1',
    agents: { implement: { minutes: 6, usd: 0.41, files: { 'db/migrations/015_orders.sql': 'create index …' } } },
    after: 1,
    ...SMOOTH,
  },
  {
    title: 'Upgrade the PDF renderer',
    labels: ['ready'],
    body: 'Version 3 no longer gets security fixes.',
    note: 'its agent will fail',
    agents: { implement: { minutes: 7, usd: 0.58, outcome: 'error' } },
    stages: ['implement'],
    ending: 'blocked',
  },
  {
    title: 'Fix the typo on the sign-in page',
    labels: ['ready', 'prio:P3'],
    body: '"Pasword" lacks an s.',
    agents: { implement: { minutes: 3, usd: 0.12 } },
    ...SMOOTH,
  },
  {
    title: 'Checkout charges twice on a double tap',
    labels: ['ready', 'prio:P0'],
    body: 'Send an idempotency key with each payment.',
    note: 'its pull request will fail CI',
    agents: {
      implement: { minutes: 9, usd: 1.1, files: { 'src/checkout.ts': 'export const key = BROKEN"order";\n' } },
      fix: { minutes: 5, usd: 0.37 },
    },
    stages: ['implement', 'fix', 'review'],
    ending: 'merged',
  },
  {
    title: 'Rethink the pricing page',
    labels: [],
    body: 'Perhaps three tiers?',
    note: 'not ready, so left alone',
    stages: [],
    ending: 'untouched',
  },
  {
    title: 'Customers pay late',
    labels: ['agent:new', 'prio:P1'],
    body: 'Can we do something about it?',
    note: 'a vague idea, to be refined and split',
    agents: {
      classify: [{ answer: { ...VAGUE.answer, type: 'intent' } }, INTENT],
      refine: [
        { answer: { ...QUESTION.answer, question: 'Should late payers get a reminder or a fee?' } },
        refined('Email a reminder when an invoice is a week overdue. Charge no fee.', 'Remind late payers'),
      ],
      decompose: issuesOf(...CHILDREN.map(({ title }) => title)),
    },
    answer: 'A reminder, after a week.',
    offspring: CHILDREN,
    stages: ['classify', 'refine', 'refine', 'classify', 'decompose'],
    ending: 'split',
  },
];

export function withOffspring(stories: Story[]): Story[] {
  return stories.flatMap((story) => [story, ...withOffspring(story.offspring ?? [])]);
}
