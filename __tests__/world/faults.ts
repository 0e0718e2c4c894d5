import type { Reply, Request } from './http.js';

/**
 * A string is a service, a GraphQL operation's or mutation's name or, with a leading slash, part of a path.
 * A RegExp is tested against `METHOD /path operation`. Every key of an object must fit.
 */
export type Match =
  | string
  | RegExp
  | { service?: string; method?: string; path?: string | RegExp; operation?: string; writes?: boolean }
  | ((request: Request) => boolean);

/** A fault lets `skip` matches pass, then strikes `times` times: once by default, `Infinity` until cleared. */
export interface Repeat {
  times?: number;
  skip?: number;
}

export interface Fault {
  hits: number;
  clear(): void;
}

export interface FieldError {
  /** Empty for an error that has no type. */
  type?: string;
  message?: string;
}

export interface MutationCall {
  name: string;
  alias: string;
  input: Record<string, unknown>;
}

export type Interference =
  | { kind: 'answer'; reply: Reply }
  | { kind: 'lose'; status?: number }
  | { kind: 'hang'; applied: boolean }
  | { kind: 'drop' };

function matches(match: Match, request: Request): boolean {
  const { service, method, path, operation, mutations = [], writes } = request;
  if (typeof match === 'function') return match(request);
  if (typeof match === 'string') {
    return match.startsWith('/') ? path.includes(match) : [service, operation, ...mutations].includes(match);
  }
  if ('test' in match) return match.test(`${method} ${path} ${operation ?? ''}`.trim());
  const { path: wanted = '', ...rest } = match;
  const actual: Record<string, unknown> = { service, method, operation, writes };
  const pathFits = typeof wanted === 'string' ? path.includes(wanted) : wanted.test(path);
  return pathFits && Object.entries(rest).every(([key, value]) => actual[key] === value);
}

class Traps<Subject, Effect> {
  readonly armed = new Set<(subject: Subject) => Effect | undefined>();

  add(fits: (subject: Subject) => boolean, effect: Effect, { times = 1, skip = 0 }: Repeat = {}): Fault {
    const fault = { hits: 0, clear: () => void this.armed.delete(trap) };
    let seen = 0;
    const trap = (subject: Subject): Effect | undefined => {
      if (!fits(subject) || seen++ < skip) return undefined;
      if (++fault.hits >= times) fault.clear();
      return effect;
    };
    if (times > 0) this.armed.add(trap);
    return fault;
  }

  first(subject: Subject): Effect | undefined {
    for (const trap of this.armed) {
      const effect = trap(subject);
      if (effect !== undefined) return effect;
    }
    return undefined;
  }

  all(subject: Subject): Effect[] {
    return [...this.armed].flatMap((trap) => trap(subject) ?? []);
  }
}

export class Faults {
  readonly requests = new Traps<Request, Interference>();
  readonly callbacks = new Traps<Request, (request: Request) => unknown>();
  readonly mutations = new Traps<MutationCall, FieldError>();
  readonly fields = new Traps<{ type: string; name: string; alias: string }, FieldError>();
  staleMs = 0;
  crashed = false;
  #crash?: { writesLeft: number; onCrash: () => void };

  /** Answers without applying the request. */
  answer(match: Match, reply: Reply | number, repeat?: Repeat): Fault {
    const full = typeof reply === 'number' ? { status: reply, body: { message: `Injected ${reply}` } } : reply;
    return this.#interfere(match, { kind: 'answer', reply: full }, repeat);
  }

  /** Applies the request, then answers `status` or, without one, drops the socket. */
  loseReply(match: Match, options: Repeat & { status?: number } = {}): Fault {
    return this.#interfere(match, { kind: 'lose', status: options.status }, options);
  }

  /** Drops the socket without applying the request. */
  drop(match: Match, repeat?: Repeat): Fault {
    return this.#interfere(match, { kind: 'drop' }, repeat);
  }

  hang(match: Match, options: Repeat & { applied?: boolean } = {}): Fault {
    return this.#interfere(match, { kind: 'hang', applied: options.applied ?? false }, options);
  }

  /** Runs the callback, and waits for it, just before the request is served. */
  before(match: Match, callback: (request: Request) => unknown, repeat?: Repeat): Fault {
    return this.callbacks.add((request) => matches(match, request), callback, repeat);
  }

  /** Fails one alias, chosen by mutation name, alias or predicate; the rest of its batch goes on. */
  failMutation(match: string | ((call: MutationCall) => boolean), options: Repeat & FieldError = {}): Fault {
    const fits = typeof match === 'string' ? (call: MutationCall) => [call.name, call.alias].includes(match) : match;
    return this.mutations.add(fits, options, options);
  }

  /** Nulls a field, named as `Type.field`, `field` or its alias, and reports an error beside the other data. */
  nullField(field: string, options: Repeat & FieldError = {}): Fault {
    return this.fields.add(
      ({ type, name, alias }) => [`${type}.${name}`, name, alias].includes(field),
      options,
      options,
    );
  }

  /** GraphQL's refusal inside a 200. */
  rateLimited(match: Match = '/graphql', options: Repeat & FieldError = {}): Fault {
    const { type = 'RATE_LIMITED', message = 'API rate limit exceeded' } = options;
    return this.answer(match, { status: 200, body: { errors: [{ type, message }] } }, options);
  }

  /** Until cleared, listings show the state of `seconds` ago. Reads by number stay fresh. */
  staleListings(seconds: number): void {
    this.staleMs = seconds * 1000;
  }

  /** The last write's reply is lost too. With 0, the crash comes as the first write is tried. */
  crashAfterWrites(writes: number, onCrash: () => void): void {
    this.#crash = { writesLeft: writes, onCrash };
  }

  clear(): void {
    for (const traps of [this.requests, this.callbacks, this.mutations, this.fields]) traps.armed.clear();
    this.staleMs = 0;
    this.crashed = false;
    this.#crash = undefined;
  }

  /** Called before each single write with 0, and after it with 1. */
  spendWrites(count: number): void {
    if (!this.#crash || this.crashed) return;
    this.#crash.writesLeft -= count;
    this.crashed = this.#crash.writesLeft <= 0;
    if (this.crashed) this.#crash.onCrash();
  }

  #interfere(match: Match, interference: Interference, repeat?: Repeat): Fault {
    return this.requests.add((request) => matches(match, request), interference, repeat);
  }
}
