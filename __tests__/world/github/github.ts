import type { Server } from '../server.js';
import { createRepository, type RepositoryOptions } from './repository.js';
import type { Role, Site } from './state.js';
import { type Permissions, TOKENS } from './tokens.js';

export interface GitHubOptions extends RepositoryOptions {
  permissions?: Permissions;
}

export type GitHub = ReturnType<typeof createGitHub>;

export function createGitHub(server: Server, options: GitHubOptions) {
  const people = new Map<string, Role>([
    ['maintainer', 'admin'],
    ['teammate', 'write'],
  ]);
  const site: Site = { clock: server.clock, repos: new Map(), nodes: new Map(), people, lastId: 5_000_000_000 };
  return Object.assign(createRepository(site, 'acme/app', options), { tokens: TOKENS, people });
}
