import { z } from 'zod';
import { LOWEST_PRIORITY } from '../priority.js';

const referenceSchema = z.object({
  /** `owner/name` in lower case. Absent for the pool's own repository. */
  repository: z.string().optional(),
  number: z.int().positive(),
});

/** What an issue's body says about it. Every name is in lower case. */
export const metadataSchema = z.object({
  id: z.string().optional(),
  depends: z.array(referenceSchema),
  dependsOnIds: z.array(z.string()),
  serializes: z.array(z.string()),
  priority: z.int().min(0).max(LOWEST_PRIORITY).optional(),
  model: z.string().optional(),
  engine: z.string().optional(),
  effort: z.string().optional(),
  /** The issue lists other issues as its tasks, and is not itself to be implemented. */
  tracking: z.boolean(),
  /** Why the issue must be held. */
  problem: z.string().optional(),
});

export type Reference = z.infer<typeof referenceSchema>;
export type Metadata = z.infer<typeof metadataSchema>;

/** An issue by its number, or by the id in its front matter. */
export type Dependency = Reference | string;
