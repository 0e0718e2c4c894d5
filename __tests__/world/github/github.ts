import type { Reply, Request } from '../http.js';
import type { Server } from '../server.js';
import { describeGraphql, serveGraphql } from './graphql/serve.js';
import { Limits } from './limits.js';
import { createRepository, type RepositoryOptions } from './repository.js';
import { serveLog } from './rest/actions.js';
import { serveArchive } from './rest/artifacts.js';
import { serveRest } from './rest/serve.js';
import type { Role, Site } from './state.js';
import { defaultIdentities, type Permissions, TOKENS } from './tokens.js';

export interface GitHubOptions extends RepositoryOptions {
  /** Of the default token; a scope that is not named may be written. */
  permissions?: Permissions;
  rateLimits?: boolean;
}

export type GitHub = ReturnType<typeof createGitHub>;

const PEOPLE: [string, Role][] = [
  ['maintainer', 'admin'],
  ['teammate', 'write'],
  ['triager', 'triage'],
  ['reader', 'read'],
  ['stranger', 'none'],
];

/** Mounts the API at the server's root, and returns the repository acme/app with the site's controls beside it. */
export function createGitHub(server: Server, { permissions, rateLimits = true, ...options }: GitHubOptions) {
  const people = new Map(PEOPLE);
  // Past 32 bits, as GitHub's ids for comments, runs and jobs are.
  const site: Site = {
    clock: server.clock,
    repos: new Map(),
    nodes: new Map(),
    readOnlyNodes: new Map(),
    people,
    lastId: 5_000_000_000,
  };
  const identities = defaultIdentities(permissions);
  const limits = Object.assign(new Limits(server.clock), { enabled: rateLimits });

  const serve = (request: Request): Reply => {
    const identity = identities.get(request.headers.authorization?.replace(/^(bearer|token) /i, '') ?? '');
    if (!identity) return { status: 401, body: { message: 'Bad credentials', status: '401' } };
    const isGraphql = request.path === '/graphql';
    const reply = (isGraphql ? serveGraphql : serveRest)({ server, site, limits, identity, request });
    const date = new Date(server.clock.now()).toUTCString();
    return {
      ...reply,
      headers: { date, ...limits.headers(isGraphql ? 'graphql' : 'core', identity.login), ...reply.headers },
    };
  };
  server.mount('github', '', serve, (request) => (request.path === '/graphql' ? describeGraphql(request) : {}));
  server.mount('job-logs', '/job-logs/', (request) => serveLog(site, request));
  server.mount('artifacts', '/artifact-archives/', (request) => serveArchive(site, request));

  return Object.assign(createRepository(site, 'acme/app', options), {
    tokens: TOKENS,
    identities,
    people,
    limits,
    addRepository: (nameWithOwner: string, settings?: RepositoryOptions) =>
      createRepository(site, nameWithOwner, settings),
  });
}
