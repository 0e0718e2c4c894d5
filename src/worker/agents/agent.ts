import type { z } from 'zod';
import type { Choice, Job } from '../../engines/runner/job.js';
import type { FaultKind, Usage } from '../../model/engine.js';
import { jsonText } from '../../model/json-text.js';
import type { Exit } from '../process.js';

/** One start of an agent's program. */
export interface Task extends Choice {
  job: Job;
  prompt: string;
  workspace: string;
  /** A new, empty folder for the program's settings and its session. */
  home: string;
  /** The job's variables, less the runner's credentials and the keys of other engines. */
  env: NodeJS.ProcessEnv;
  /** The id of the session to continue. */
  resumes?: string;
}

/** What a program's output says. */
export interface Reading {
  finished: boolean;
  text?: string;
  /** Over the whole session. */
  total: Usage;
  /** The model's service said no. With `model` as its kind, another model may do. */
  refusal?: { kind: FaultKind | 'model'; said: string };
  /** It ended before it asked the model anything. */
  unstarted?: boolean;
}

/** How the worker drives one kind of program. Adding one takes a file like the others, and a line in the table. */
export interface Agent {
  /** The pinned npm package, and the script in it that starts the CLI. */
  package?: { name: string; version: string; script: string };
  /** The variables that may hold its model key. The first is the usual one. */
  keys: string[];
  /** Writes its settings, and answers with its arguments and the variables to add. */
  prepare(task: Task): Promise<{ args: string[]; env?: NodeJS.ProcessEnv }>;
  read(exit: Exit, task: Task): Promise<Reading>;
  /** The session's total so far, from its file, for a program that has no cap of its own. */
  meter?(session: string): Usage;
}

/** The lines that have this shape. Programs print other events and plain warnings between them. */
export function eventsIn<T>(output: string, shape: z.ZodType<T>): T[] {
  const line = jsonText(shape);
  return output.split('\n').flatMap((text) => line.safeParse(text).data ?? []);
}

/** `undefined` where the task itself is to blame, as when it outgrows the model's context. */
export function refusalOf(status: number | undefined, said: string): Reading['refusal'] {
  if (status === 402 || /credit balance|quota|usage limit|billing/i.test(said)) return { kind: 'quota', said };
  if (status === 404 || /model.{0,100}(?:not (?:found|exist|supported))|model_not_found/i.test(said)) {
    return { kind: 'model', said };
  }
  if (status === 401 || status === 403 || /not logged in|api key/i.test(said)) return { kind: 'auth', said };
  if (status === 429) return { kind: 'rate', said };
  if (/too long|too large|context (?:window|length)/i.test(said)) return undefined;
  return status === undefined || status >= 500 ? { kind: 'outage', said } : undefined;
}
