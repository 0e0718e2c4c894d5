import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Store } from '../github/index-store.js';
import { SECOND } from '../model/time.js';

const TIME_LIMIT_S = 30;

/** The Actions cache. Its library is larger than the rest of the bundle, so it is loaded only by a run that uses it. */
export function cacheStore(env: NodeJS.ProcessEnv, folder: string): Store | undefined {
  if (!env.ACTIONS_RESULTS_URL && !env.ACTIONS_CACHE_URL) return undefined;
  const path = join(folder, 'index.json');
  return {
    async load() {
      const [{ restoreCache }, prefix] = await Promise.all([import('@actions/cache'), keyPrefix()]);
      return (await inTime(restoreCache([path], prefix, [prefix]))) === undefined ? undefined : readFile(path, 'utf8');
    },
    async save(text) {
      const [{ saveCache }, prefix] = await Promise.all([
        import('@actions/cache'),
        keyPrefix(),
        mkdir(folder, { recursive: true }),
      ]);
      await writeFile(path, text);
      // Entries cannot be replaced, so each has a key of its own, and the prefix restores the newest.
      await inTime(saveCache([path], `${prefix}${randomUUID()}`));
    },
  };
}

/** The library takes no signal, and would wait for minutes on a service that does not answer. */
function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const error = new Error(`The cache did not answer within ${TIME_LIMIT_S} seconds.`);
    setTimeout(() => reject(error), TIME_LIMIT_S * SECOND).unref();
    work.then(resolve, reject);
  });
}

/** The index holds issues as this very code read them, so no other release may use it. */
async function keyPrefix(): Promise<string> {
  const code = await readFile(fileURLToPath(import.meta.url));
  return `agent-pool-index-${createHash('sha256').update(code).digest('hex').slice(0, 16)}-`;
}
