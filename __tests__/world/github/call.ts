import type { Request } from '../http.js';
import type { Server } from '../server.js';
import type { Limits } from './limits.js';
import { found } from './refusal.js';
import type { Repo, Site } from './state.js';
import type { Identity } from './tokens.js';

/** One authenticated request. */
export interface Call {
  server: Server;
  site: Site;
  limits: Limits;
  identity: Identity;
  request: Request;
}

export function visibleRepo({ site }: Call, nameWithOwner: string): Repo {
  const repo = site.repos.get(nameWithOwner.toLowerCase());
  return found(repo?.settings.readable ? repo : undefined, `a Repository with the name '${nameWithOwner}'`);
}

/** The time whose state listings show, while they lag. */
export function staleAt({ server }: Call): number | undefined {
  return server.faults.staleMs > 0 ? server.clock.now() - server.faults.staleMs : undefined;
}

/** So that what the world does not simulate is never taken for an empty answer. */
export function refuseUnknown(what: string, given: object, known: string[]): void {
  for (const [key, value] of Object.entries(given)) {
    if (value != null && !known.includes(key)) throw new Error(`The world does not implement ${key} on ${what}.`);
  }
}
