import type { Reply, Request } from './http.js';
import type { Server } from './server.js';

interface Entry {
  id: number;
  key: string;
  version: string;
  archive?: Buffer;
  /** Until then the key is taken, but nothing can be restored. */
  finalized: boolean;
}

const SERVICE = '/twirp/github.actions.results.api.v1.CacheService/';
/** Azure's client reads an account, a container and a name from the path of a loopback address. */
const BLOBS = '/blobs/cache/';
const TOKEN = 'simulated-runtime-token';

/**
 * The Actions cache service, version 2. The client speaks it only when `GITHUB_SERVER_URL` is unset or has a host
 * such as `github.localhost`.
 */
export class CacheWorld {
  /** As in a run that an `issues` event started. */
  readOnly = false;
  /** Oldest first. */
  entries: Entry[] = [];
  #lastId = 0;

  constructor(readonly world: Server) {
    const describe = ({ path }: Request) => ({ operation: path, writes: path !== 'GetCacheEntryDownloadURL' });
    world.mount('cache', SERVICE, (request) => this.#call(request), describe);
    world.mount('cache', BLOBS, (request) => this.#blob(request));
  }

  get env(): Record<string, string> {
    return {
      ACTIONS_CACHE_SERVICE_V2: 'true',
      ACTIONS_RESULTS_URL: `${this.world.url}/`,
      ACTIONS_RUNTIME_TOKEN: TOKEN,
    };
  }

  clear(): void {
    this.entries = [];
  }

  /** Leaves every entry in place, with bytes that are no archive. */
  corrupt(): void {
    for (const entry of this.entries) entry.archive = Buffer.alloc(2048, 'not an archive');
  }

  #call({ path, headers, body }: Request): Reply {
    if (headers.authorization !== `Bearer ${TOKEN}`) return refuse(401, 'unauthenticated', 'invalid token');
    const { key, version } = body;
    const ofVersion = this.entries.filter((entry) => entry.version === version);
    const exact = ofVersion.find((entry) => entry.key === key);
    switch (path) {
      case 'CreateCacheEntry':
        return exact ? refuse(409, 'already_exists', 'an entry with this key exists') : this.#reserve(key, version);
      case 'FinalizeCacheEntryUpload':
        if (!exact || exact.archive?.length !== Number(body.size_bytes)) return answer({ ok: false });
        exact.finalized = true;
        return answer({ ok: true, entry_id: String(exact.id) });
      case 'GetCacheEntryDownloadURL':
        return this.#find([key, ...(body.restore_keys ?? [])], ofVersion);
      default:
        throw new Error(`The simulated cache has no method ${path}.`);
    }
  }

  #reserve(key: string, version: string): Reply {
    if (this.readOnly) return answer({ ok: false, message: 'cache write denied: the token may only read' });
    const entry = { id: ++this.#lastId, key, version, finalized: false };
    this.entries.push(entry);
    return answer({ ok: true, signed_upload_url: this.#urlOf(entry) });
  }

  /** For each key in turn: the exact match, else the newest entry that it is a prefix of. */
  #find(keys: string[], entries: Entry[]): Reply {
    const saved = entries.filter(({ finalized }) => finalized);
    const [match] = keys.flatMap(
      (wanted) => saved.find(({ key }) => key === wanted) ?? saved.findLast(({ key }) => key.startsWith(wanted)) ?? [],
    );
    return answer(
      match ? { ok: true, signed_download_url: this.#urlOf(match), matched_key: match.key } : { ok: false },
    );
  }

  #blob({ method, path, raw }: Request): Reply {
    const entry = this.entries.find(({ id }) => String(id) === path);
    if (!entry) return { status: 404 };
    if (method === 'GET') return { status: 200, body: entry.archive };
    if (entry.finalized) return { status: 403 };
    entry.archive = raw;
    return { status: 201 };
  }

  #urlOf({ id }: Entry): string {
    return `${this.world.url}${BLOBS}${id}`;
  }
}

function answer(body: object): Reply {
  return { status: 200, body };
}

function refuse(status: number, code: string, msg: string): Reply {
  return { status, body: { code, msg } };
}
