import type { ReviewAnswer } from '../model/answers.js';
import type { Cause } from '../model/dispatch.js';

/** All that an agent is told. It may be unable to read GitHub, and may not remember an earlier run. */
export interface Brief {
  /** `pool-i<N>-<stage>-<n>` */
  name: string;
  stage: 'implement' | 'fix' | 'review';
  /** Why this run is needed. */
  cause: Cause;
  repository: string;
  base: string;
  issue: { number: number; title: string; body: string };
  branch?: string;
  pull?: { number: number; url: string; author: string; headSha: string };
  ci?: 'green' | 'red' | 'none';
  /** Each `log` is a `logExcerpt`. */
  failingChecks?: { name: string; url?: string; log?: string }[];
  lastReview?: ReviewAnswer;
  /** Writers' requested changes and unresolved threads. */
  feedback?: { author: string; body: string; path?: string; line?: number }[];
  /** With `reask`: what was wrong with the answer. */
  problem?: string;
  plan?: { path: string; text: string };
  /** The stage's `instructions` from the config. */
  instructions?: string;
}

/** What one stage puts into a prompt. */
export interface StagePrompt {
  persona: string;
  task(brief: Brief): string;
  rules(brief: Brief): string[];
  answer: string;
}
