import { z } from 'zod';
import { actorSchema } from './actor.js';

export const MAX_REQUEST_CHARS = 2000;

/** Something that someone has asked of the pool, before it is known whether they may. */
export const callSchema = z.object({
  /** The node id of the comment or review, or one made up from what else makes it unique. */
  id: z.string(),
  /** The issue or pull request where it was asked. */
  on: z.number(),
  by: actorSchema,
  at: z.number(),
  text: z.string(),
  /** What can be reacted to, to show that it was heard. */
  reactable: z.string().optional(),
});
export type Call = z.infer<typeof callSchema>;

/** A writer's call that has been heard and not yet served. */
export const requestSchema = z.object({ id: z.string(), by: z.string(), text: z.string(), onPull: z.boolean() });
export type Request = z.infer<typeof requestSchema>;

/** The pool's own account, if the trigger names one. A personal token's owner is a person until the config says so. */
export function poolLogin(mention: string): string | undefined {
  return mention.startsWith('@') ? mention.slice(1).toLowerCase() : undefined;
}
