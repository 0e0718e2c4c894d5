import type { Reply } from '../../http.js';
import type { Call } from '../call.js';
import type { Repo } from '../state.js';
import type { Scope } from '../tokens.js';

export interface RestCall extends Call {
  repo: Repo;
}

/** The pattern is of `METHOD path`, the path below `/repos/{owner}/{repo}`; its groups follow the call. */
export type Route = [pattern: RegExp, scope: Scope | 'metadata', serve: (call: RestCall, ...groups: string[]) => Reply];

export function paginate<T>({ request, server }: Call, all: T[], wrap: (page: T[]) => unknown): Reply {
  const size = Math.min(100, Number(request.query.get('per_page') ?? 30));
  const page = Number(request.query.get('page') ?? 1);
  const last = Math.ceil(all.length / size);
  const link = (rel: string, number: number) => {
    const query = new URLSearchParams(request.query);
    query.set('page', `${number}`);
    return `<${server.url}${request.path}?${query}>; rel="${rel}"`;
  };
  const links = [
    ...(page > 1 ? [link('prev', page - 1)] : []),
    ...(page < last ? [link('next', page + 1), link('last', last)] : []),
  ];
  const body = wrap(all.slice((page - 1) * size, page * size));
  return { status: 200, headers: links.length > 0 ? { link: links.join(', ') } : {}, body };
}
