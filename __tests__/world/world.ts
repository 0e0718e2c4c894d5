import { CacheWorld } from './cache.js';
import { CursorWorld } from './cursor/cursor.js';
import { createGitHub, type GitHub, type GitHubOptions } from './github/github.js';
import { Server } from './server.js';

export type { Handler, Reply, Request, Write } from './http.js';

export interface WorldOptions extends GitHubOptions {
  latencyMs?: number;
  /** When false it opens no port, and is reached through `exchange` alone. */
  listens?: boolean;
}

export type World = Server & { github: GitHub; cursor: CursorWorld; cache: CacheWorld };

/** Starts the simulated services on one loopback port. */
export async function createWorld({ latencyMs = 0, listens = true, ...options }: WorldOptions = {}): Promise<World> {
  const server = new Server();
  server.latencyMs = latencyMs;
  if (listens) await server.listen();
  const host = Object.assign(server, { github: createGitHub(server, options) });
  return Object.assign(host, { cursor: new CursorWorld(host), cache: new CacheWorld(host) });
}
