/** What a worker sends back: a small artifact that the pool reads when the run has ended. */
import { z } from 'zod';
import { MAX_MESSAGE_CHARS } from '../../model/answers.js';
import { FAULT_KINDS } from '../../model/engine.js';

export const RESULT_ARTIFACT = 'agent-pool-result';
export const RESULT_FILE = 'result.json';
export const MAX_RESULT_BYTES = 4_000_000;
export const MAX_FAULT_CHARS = 1000;

const amount = z.number().nonnegative();

export const usageSchema = z.object({
  usd: amount.optional(),
  tokens: z.object({ input: amount, output: amount, cacheRead: amount, cacheWrite: amount }).optional(),
});

export const resultSchema = z.object({
  state: z.enum(['finished', 'failed', 'cancelled']),
  text: z.string().max(MAX_MESSAGE_CHARS).optional(),
  usage: usageSchema,
  branch: z.string().optional(),
  fault: z.object({ kind: z.enum(FAULT_KINDS), message: z.string().max(MAX_FAULT_CHARS) }).optional(),
});
export type Result = z.infer<typeof resultSchema>;
