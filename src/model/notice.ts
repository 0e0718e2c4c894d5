import { z } from 'zod';
import type { MarkerFormat } from './marker.js';

/** A comment of its own, for an event that needs a person. Its fields are plain text. */
export const noticeSchema = z.object({
  /** Names the event, so that it is said once. */
  key: z.string(),
  on: z.enum(['issue', 'pull']),
  what: z.string(),
  /** An agent's or a service's own words. */
  quote: z.string().optional(),
  /** One line for each finding. */
  list: z.array(z.string()).optional(),
  /** The only two that are Markdown: an agent's reply, made fit to post, and an issue's text, to be shown as code. */
  reply: z.string().optional(),
  original: z.string().optional(),
  tried: z.string().optional(),
  next: z.string().optional(),
  /** The login to notify. */
  tell: z.string().optional(),
});
export type Notice = z.infer<typeof noticeSchema>;

export const NOTICE: MarkerFormat<{ key: string }> = { kind: 'notice', schema: z.object({ key: z.string() }) };
