import type { ClassifyAnswer, ReviewAnswer } from '../model/answers.js';
import type { Cause } from '../model/dispatch.js';
import type { Stage } from '../model/stage.js';

/** All that an agent is told. It may be unable to read GitHub, and may not remember an earlier run. */
export interface Brief {
  /** `pool-i<N>-<stage>-<n>` */
  name: string;
  stage: Stage;
  /** Why this run is needed. */
  cause: Cause;
  repository: string;
  base: string;
  issue: { number: number; title: string; body: string };
  type?: ClassifyAnswer['type'];
  /** Why the issue was judged vague. */
  vagueBecause?: string;
  /** The one that an earlier refinement asked. */
  question?: string;
  /** What a writer asked of the pool. */
  request?: { author: string; body: string };
  /** The pull request is a person's. `issue` then holds its own text. */
  foreign?: boolean;
  /** What earlier work in the repository found out. */
  lessons?: string[];
  branch?: string;
  pull?: { number: number; url: string; author: string; headSha: string };
  ci?: 'green' | 'red' | 'none';
  /** Each `log` is a `logExcerpt`. */
  failingChecks?: { name: string; url?: string; log?: string }[];
  lastReview?: ReviewAnswer;
  /** Writers' requested changes and unresolved threads, or their answers to `question`. */
  feedback?: { author: string; body: string; path?: string; line?: number }[];
  /** With `reask`: what was wrong with the answer. */
  problem?: string;
  plan?: { path: string; text: string };
  /** The stage's `instructions` from the config. */
  instructions?: string;
}

/** What one stage puts into a prompt. */
export interface StagePrompt {
  persona(brief: Brief): string;
  task(brief: Brief): string;
  rules(brief: Brief): string[];
  answer: string;
}
