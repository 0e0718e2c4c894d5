import { z } from 'zod';
import { messageOf } from './errors.js';

/** Text that holds JSON of this shape. */
export function jsonText<T>(shape: z.ZodType<T>): z.ZodType<T> {
  const parsed = z.string().transform((text, context): unknown => {
    try {
      return JSON.parse(text);
    } catch (error) {
      context.addIssue({ code: 'custom', message: `not JSON: ${messageOf(error)}` });
      return z.NEVER;
    }
  });
  return parsed.pipe(shape);
}
