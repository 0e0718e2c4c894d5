import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { VirtualClock } from './clock.js';
import { Faults } from './faults.js';
import type { Describe, Handler, Reply, Request, Write } from './http.js';
import { Meter } from './meter.js';

type Incoming = Pick<IncomingMessage, 'method' | 'url' | 'headers'>;

interface Mount {
  service: string;
  prefix: string;
  handler: Handler;
  describe?: Describe;
}

/** The part of the world that every service shares: one loopback server, its clock, its meter and its faults. */
export class Server {
  readonly clock = new VirtualClock();
  readonly meter = new Meter();
  readonly faults = new Faults();
  /** Whatever a handler or a hook threw. `close` throws the first, so that a client cannot swallow it. */
  readonly problems: unknown[] = [];
  /** Without a port until it listens. */
  url = 'http://127.0.0.1';
  /** A real delay on every request. */
  latencyMs = 0;
  readonly #mounts: Mount[] = [];
  readonly #writeHooks = new Set<(write: Write) => void>();
  // Idle sockets stay open, since closing one races with the client's next request.
  readonly #http = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    const chunks: Buffer[] = [];
    incoming.on('data', (chunk) => chunks.push(chunk));
    incoming.on('end', () => {
      this.#serve(incoming, Buffer.concat(chunks), response).catch((error) => send(response, this.#report(error)));
    });
  });

  async listen(): Promise<void> {
    await once(this.#http.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#http.close(resolve));
    this.#http.closeAllConnections();
    await closed;
    if (this.problems.length > 0) throw this.problems[0];
  }

  /** The longest prefix wins. Any method but GET and HEAD is a single write, unless `describe` says otherwise. */
  mount(service: string, prefix: string, handler: Handler, describe?: Describe): void {
    this.#mounts.push({ service, prefix, handler, describe });
    this.#mounts.sort((a, b) => b.prefix.length - a.prefix.length);
  }

  /** Returns a function that removes the hook. */
  afterWrite(hook: (write: Write) => void): () => void {
    this.#writeHooks.add(hook);
    return () => void this.#writeHooks.delete(hook);
  }

  /** Applies one single write, unless the client has crashed. */
  write<T>(write: Write, apply: () => T): T | undefined {
    this.faults.spendWrites(0);
    if (this.faults.crashed) return undefined;
    try {
      return apply();
    } finally {
      this.meter.writeLog.push(write);
      for (const hook of this.#writeHooks) hook(write);
      this.faults.spendWrites(1);
    }
  }

  /** Answers one request, whether it came over the socket or from within this process. */
  async exchange(incoming: Incoming, raw: Buffer): Promise<Reply | 'drop' | 'hang'> {
    const url = new URL(`${this.url}${incoming.url}`);
    const mount = this.#mounts.find(({ prefix }) => url.pathname.startsWith(prefix));
    if (!mount) throw new Error(`No service is mounted at ${url.pathname}.`);
    const request = toRequest(mount, incoming, url, raw);
    const end = this.meter.begin(request, this.clock.now());
    if (this.latencyMs > 0) await setTimeout(this.latencyMs);
    const outcome = await this.#answer(mount, request).catch((error) => this.#report(error));
    end(typeof outcome === 'string' ? undefined : outcome.status);
    return outcome;
  }

  async #serve(incoming: IncomingMessage, raw: Buffer, response: ServerResponse): Promise<void> {
    const outcome = await this.exchange(incoming, raw);
    if (outcome === 'drop') response.destroy();
    else if (outcome !== 'hang') send(response, outcome);
  }

  async #answer({ handler }: Mount, request: Request): Promise<Reply | 'drop' | 'hang'> {
    if (this.faults.crashed) return 'drop';
    for (const callback of this.faults.callbacks.all(request)) await callback(request);
    const fault = this.faults.requests.first(request);
    if (fault?.kind === 'answer') return fault.reply;
    if (fault?.kind === 'drop' || (fault?.kind === 'hang' && !fault.applied)) return fault.kind;
    const write = { service: request.service, name: `${request.method} ${request.path}`, input: request.body };
    const isSingleWrite = request.writes && !request.mutations;
    const reply = await (isSingleWrite ? this.write(write, () => handler(request)) : handler(request));
    if (!reply || this.faults.crashed) return 'drop';
    if (fault?.kind === 'lose')
      return fault.status ? { status: fault.status, body: { message: 'Server Error' } } : 'drop';
    return fault?.kind ?? reply;
  }

  #report(error: unknown): Reply {
    this.problems.push(error);
    return { status: 501, body: { message: `The simulated world failed: ${error}` } };
  }
}

function toRequest(mount: Mount, { method = 'GET', headers }: Incoming, url: URL, raw: Buffer): Request {
  const request = {
    service: mount.service,
    method,
    path: url.pathname.slice(mount.prefix.length),
    query: url.searchParams,
    headers,
    body: parseJson(raw),
    raw,
    writes: method !== 'GET' && method !== 'HEAD',
    points: 0,
  };
  return { ...request, ...mount.describe?.(request) };
}

function parseJson(raw: Buffer): unknown {
  try {
    return raw.length > 0 ? JSON.parse(raw.toString()) : undefined;
  } catch {
    return undefined;
  }
}

/** A reply as it goes over the wire. */
export function encoded({ status, headers, body }: Reply) {
  const isJson = body !== undefined && typeof body !== 'string' && !Buffer.isBuffer(body);
  const type =
    body === undefined ? {} : { 'content-type': `${isJson ? 'application/json' : 'text/plain'}; charset=utf-8` };
  return { status, headers: { ...type, ...headers }, body: isJson ? JSON.stringify(body) : body };
}

function send(response: ServerResponse, reply: Reply): void {
  const { status, headers, body } = encoded(reply);
  response.statusCode = status;
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
  response.end(body);
}
