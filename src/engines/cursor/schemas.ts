import { z } from 'zod';

/** The API is in beta, so these name only the fields in use and leave statuses open to new values. */

export const runSchema = z.object({
  id: z.string(),
  status: z.string(),
  /** Of a run that has ended, its end. */
  updatedAt: z.string().nullish(),
  result: z.string().nullish(),
  git: z
    .object({
      branches: z.array(z.object({ repoUrl: z.string(), branch: z.string().nullish(), prUrl: z.string().nullish() })),
    })
    .partial()
    .nullish(),
});
export type CursorRun = z.infer<typeof runSchema>;

export const createdSchema = z.object({ run: z.object({ id: z.string() }) });

export const agentSchema = z.object({
  id: z.string(),
  status: z.string(),
  name: z.string().nullish(),
  createdAt: z.string().nullish(),
});
export type CursorAgent = z.infer<typeof agentSchema>;

export function pageOf<T>(item: z.ZodType<T>): z.ZodType<{ items: T[]; nextCursor?: string | null }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullish() });
}

const amount = z.number().nonnegative().nullish();

export const usageSchema = z.object({
  runs: z.array(
    z.object({
      id: z.string(),
      usage: z
        .object({ inputTokens: amount, outputTokens: amount, cacheReadTokens: amount, cacheWriteTokens: amount })
        .nullish(),
      cost: z.object({ rawCostCents: amount, chargedCents: amount }).nullish(),
    }),
  ),
});
export type CursorUsage = z.infer<typeof usageSchema>;

const paramSchema = z.object({ id: z.string(), value: z.string() });
export type ModelParam = z.infer<typeof paramSchema>;

export const modelSchema = z.object({
  id: z.string(),
  aliases: z.array(z.string()).nullish(),
  parameters: z.array(z.object({ id: z.string() })).nullish(),
  variants: z.array(z.object({ params: z.array(paramSchema), isDefault: z.boolean().nullish() })).nullish(),
});
export type CursorModel = z.infer<typeof modelSchema>;

/** Each is read by itself, so that a null in one does not lose the other. */
const detail = z.string().optional().catch(undefined);
const detailSchema = z.object({ code: detail, message: detail });

/** Cursor has three shapes of error: nested, flat, and flat with a title. */
export const refusalSchema = z.union([z.object({ error: detailSchema }).transform(({ error }) => error), detailSchema]);
