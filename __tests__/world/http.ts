import type { IncomingHttpHeaders } from 'node:http';

export interface Request {
  service: string;
  method: string;
  /** Without the mount's prefix and without the query. */
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  /** The parsed JSON; undefined when the body is empty or not JSON. */
  // biome-ignore lint/suspicious/noExplicitAny: each handler knows the shape of its own bodies
  body: any;
  raw: Buffer;
  writes: boolean;
  /** The GraphQL operation's name. */
  operation?: string;
  /** The mutation fields of a GraphQL request, one per alias. Its handler reports each as a single write. */
  mutations?: string[];
  /** The GraphQL points charged, set by the handler. */
  points: number;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** A string or Buffer is sent as it is, anything else as JSON. */
  body?: unknown;
}

export type Handler = (request: Request) => Reply | Promise<Reply>;

/** Tells what the method alone does not. */
export type Describe = (request: Request) => Partial<Pick<Request, 'writes' | 'operation' | 'mutations'>>;

/** One mutation alias, or one call to a REST API that is not a read. */
export interface Write {
  service: string;
  /** `addComment`, or `POST /v1/agents`. */
  name: string;
  input: unknown;
}
