/** What the pool sends to a worker: the inputs of the worker workflow. */

import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { PATIENCE_WITHOUT_USAGE } from '../../model/dispatch.js';
import { EngineError } from '../../model/engine.js';
import { messageOf, UserError } from '../../model/errors.js';
import { RUNNER_ENGINES, STAGES } from '../../model/stage.js';
import { titleOf } from './title.js';

const MAX_INPUT_CHARS = 65_535;
const MAX_JOB_BYTES = 4_000_000;
/** GitHub ends a job on its own runners after six hours. */
const MAX_JOB_MINUTES = 360;
/** For the checkout, the user's set-up steps and the hand-over. */
const SPARE_MINUTES = 20;

const rate = z.number().nonnegative();
const choiceSchema = z.object({
  model: z.string(),
  effort: z.string().optional(),
  price: z.object({ input: rate, output: rate, cacheRead: rate, cacheWrite: rate }).optional(),
});
export type Choice = z.infer<typeof choiceSchema>;

const jobSchema = z.object({
  engine: z.enum(RUNNER_ENGINES),
  key: z.uuid(),
  name: z.string(),
  item: z.int().positive(),
  stage: z.enum(STAGES),
  prompt: z.string(),
  models: z.tuple([choiceSchema], choiceSchema),
  base: z.string(),
  branch: z.string().optional(),
  capUsd: z.number().positive(),
  timeoutMinutes: z.number().positive(),
  afterRunId: z.string().optional(),
  program: z.object({ version: z.string().optional(), run: z.array(z.string()).optional() }).optional(),
  /** The pool's own workflow, which the worker wakes when it is done. */
  pool: z.object({ file: z.string(), ref: z.string() }).optional(),
});
export type Job = z.infer<typeof jobSchema>;

export function inputsOf(job: Job): Record<string, string> {
  const timeoutMinutes = Math.min(job.timeoutMinutes, MAX_JOB_MINUTES - SPARE_MINUTES);
  const inputs = {
    title: titleOf(job),
    engine: job.engine,
    base: job.base,
    // GitHub's timeout looks like a person's cancel, so the pool's own has to come first.
    minutes: String(Math.min(Math.ceil(PATIENCE_WITHOUT_USAGE * timeoutMinutes) + SPARE_MINUTES, MAX_JOB_MINUTES)),
    job: gzipSync(JSON.stringify({ ...job, timeoutMinutes }), { level: 9 }).toString('base64'),
  };
  const chars = JSON.stringify(inputs).length;
  if (chars <= MAX_INPUT_CHARS) return inputs;
  throw new EngineError(
    'request',
    `Its prompt makes ${chars} characters when compressed, and a workflow takes ${MAX_INPUT_CHARS}. ` +
      "Shorten the issue, its plan or the stage's instructions.",
  );
}

export function readJob(input: string): Job {
  try {
    const json = gunzipSync(Buffer.from(input, 'base64'), { maxOutputLength: MAX_JOB_BYTES });
    return jobSchema.parse(JSON.parse(json.toString()));
  } catch (error) {
    throw new UserError(
      `The workflow's \`job\` input cannot be read (${messageOf(error)}). ` +
        'Only the pool starts this workflow, and both must use the same version of the action.',
    );
  }
}
