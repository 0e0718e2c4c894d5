import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Store } from '../github/index-store.js';

/** The Actions cache. Its library is larger than the rest of the bundle, so it is loaded only by a run that uses it. */
export function cacheStore(env: NodeJS.ProcessEnv, folder: string): Store | undefined {
  if (!env.ACTIONS_RESULTS_URL && !env.ACTIONS_CACHE_URL) return undefined;
  const path = join(folder, 'index.json');
  return {
    async load() {
      const [{ restoreCache }, prefix] = await Promise.all([import('@actions/cache'), keyPrefix()]);
      return (await restoreCache([path], prefix, [prefix])) === undefined ? undefined : readFile(path, 'utf8');
    },
    async save(text) {
      const [{ saveCache }, prefix] = await Promise.all([
        import('@actions/cache'),
        keyPrefix(),
        mkdir(folder, { recursive: true }),
      ]);
      await writeFile(path, text);
      // Entries cannot be replaced, so each has a key of its own, and the prefix restores the newest.
      await saveCache([path], `${prefix}${randomUUID()}`);
    },
  };
}

/** The index holds issues as this very code read them, so no other release may use it. */
async function keyPrefix(): Promise<string> {
  const code = await readFile(fileURLToPath(import.meta.url));
  return `agent-pool-index-${createHash('sha256').update(code).digest('hex').slice(0, 16)}-`;
}
