import { UserError } from '../model/errors.js';

export const EXIT = { done: 0, failed: 1, usage: 2, no: 3 } as const;

/** What a command has to say, in both of its forms. */
export interface Answer {
  text: string;
  /** For `--json`: each is printed as one line. */
  json: unknown[];
  code?: (typeof EXIT)[keyof typeof EXIT];
}

/** The command line or the environment is at fault, and nothing was written. */
export class UsageError extends UserError {}
