import { createGitHub, type GitHub, type GitHubOptions } from './github/github.js';
import { Server } from './server.js';

export type { Handler, Reply, Request, Write } from './http.js';

export interface WorldOptions extends GitHubOptions {
  latencyMs?: number;
}

export type World = Server & { github: GitHub };

/** Starts the simulated services on one loopback port. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  const server = new Server();
  server.latencyMs = options.latencyMs ?? 0;
  await server.listen();
  return Object.assign(server, { github: createGitHub(server, options) });
}
