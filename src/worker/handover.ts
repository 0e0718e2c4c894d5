/** The artifact that the `work` job leaves for `publish`, and for the run that continues its session. */
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { MAX_RESULT_BYTES, resultSchema, usageSchema } from '../engines/runner/result.js';
import { UserError } from '../model/errors.js';
import { jsonText } from '../model/json-text.js';

export const WORK_ARTIFACT = 'agent-pool-work';
export const FILES = { outcome: 'outcome.json', commits: 'commits.bundle', session: 'session.jsonl' };
export const MAX_BUNDLE_BYTES = 100_000_000;

const outcomeSchema = resultSchema.omit({ branch: true }).extend({
  session: z
    .object({
      /** Below the CLI's own folder. */
      path: z.string().regex(/^(?:projects|sessions)(?:\/[\w-][\w.-]*)+\.jsonl$/),
      /** Over all of the session's runs, as the CLI counts. */
      total: usageSchema,
    })
    .optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;
export const outcomeText = jsonText(outcomeSchema);

/** The file's path, if it is there. The agent may have written it, so it must be a plain file within its limit. */
export async function checkedFile(folder: string, name: string, maxBytes: number): Promise<string | undefined> {
  const path = join(folder, name);
  const stats = await lstat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new UserError(`${name} is not a plain file.`);
  if (stats.size > maxBytes) throw new UserError(`${name} has ${stats.size} bytes, and the limit is ${maxBytes}.`);
  return path;
}

export async function readOutcome(folder: string): Promise<Outcome | undefined> {
  const path = await checkedFile(folder, FILES.outcome, MAX_RESULT_BYTES);
  if (!path) return undefined;
  const { data, error } = outcomeText.safeParse(await readFile(path, 'utf8'));
  if (!data) throw new UserError(`${FILES.outcome} is not as expected: ${z.prettifyError(error)}`);
  return data;
}
