import type { Reply } from '../../http.js';
import { type Call, visibleRepo } from '../call.js';
import { Refusal } from '../refusal.js';
import { demand } from '../tokens.js';
import { actionRoutes } from './actions.js';
import { artifactRoutes } from './artifacts.js';
import { repoRoutes } from './repos.js';
import type { Schemas } from './shapes.js';
import { variableRoutes } from './variables.js';

const ROUTES = [...repoRoutes, ...actionRoutes, ...artifactRoutes, ...variableRoutes];

function route(call: Call): Reply {
  const { method, path, writes } = call.request;
  const [, name = '', rest] = path.match(/^\/repos\/([^/]+\/[^/]+)(.*)$/) ?? [];
  for (const [pattern, scope, serve] of ROUTES) {
    const groups = `${method} ${rest}`.match(pattern)?.slice(1);
    if (!groups) continue;
    const repo = visibleRepo(call, name);
    if (scope !== 'metadata') demand(call.identity, scope, writes ? 'write' : 'read');
    return serve({ ...call, repo }, ...groups.map(decodeURIComponent));
  }
  throw new Error(`The world does not implement ${method} ${path}.`);
}

export function serveRest(call: Call): Reply {
  const { limits, identity, request } = call;
  const refusal = limits.admit('core', identity.login, 1, request.writes);
  if (refusal) return refusal;
  if (request.writes) limits.admitContent(identity.login);
  try {
    return route(call);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { status, message } = error;
    const body: Schemas['basic-error'] = { message: status === 404 ? 'Not Found' : message, status: `${status}` };
    return { status, body };
  }
}
