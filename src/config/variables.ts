/** The environment variables that the action and the command share. */

import { z } from 'zod';

export const REPOSITORY_NAME = /^[\w.-]+\/[\w.-]+$/;
export const GITHUB_COM_API = 'https://api.github.com';

/** An empty variable is an absent one. */
export function variable<T>(shape: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((value) => (typeof value === 'string' ? value.trim() || undefined : value), shape);
}

const address = z
  .url({ protocol: /^https?$/, error: 'expected an address that begins with https://' })
  .overwrite((url) => url.replace(/\/$/, ''));

export const servicesSchema = z.object({
  GITHUB_API_URL: variable(address.default(GITHUB_COM_API)),
  CURSOR_API_URL: variable(address.default('https://api.cursor.com')),
});
