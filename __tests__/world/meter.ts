import type { Request, Write } from './http.js';

export interface Entry extends Pick<Request, 'service' | 'method' | 'path' | 'operation' | 'writes' | 'points'> {
  at: number;
  /** Undefined when no reply was sent. */
  status?: number;
  /** The length of the longest chain of requests that ends in this one. */
  depth: number;
}

export class Meter {
  log: Entry[] = [];
  writeLog: Write[] = [];
  #deepestAnswered = 0;

  /** Single writes: each mutation alias and each REST call that is not a read. */
  get writes(): number {
    return this.writeLog.length;
  }

  /**
   * To every service but the cache. A request is taken to have waited for every reply sent before it arrived, so this
   * needs `latencyMs`.
   */
  get roundTrips(): number {
    return this.log.reduce((deepest, { depth }) => Math.max(deepest, depth), 0);
  }

  /** Of one service, or of all. */
  totals(service?: string): { requests: number; points: number; writes: number } {
    const isCounted = (entry: { service: string }) => service === undefined || entry.service === service;
    const requests = this.log.filter(isCounted);
    return {
      requests: requests.length,
      points: requests.reduce((sum, { points }) => sum + points, 0),
      writes: this.writeLog.filter(isCounted).length,
    };
  }

  reset(): void {
    this.log = [];
    this.writeLog = [];
    this.#deepestAnswered = 0;
  }

  /** Logs an arrival, and returns the function that logs its end. */
  begin(request: Request, at: number): (status?: number) => void {
    const { service, method, path, operation, writes } = request;
    const depth = service === 'cache' ? 0 : this.#deepestAnswered + 1;
    const entry: Entry = { service, method, path, operation, writes, at, points: 0, depth };
    const log = this.log;
    log.push(entry);
    return (status) => {
      Object.assign(entry, { status, points: request.points });
      if (log === this.log) this.#deepestAnswered = Math.max(this.#deepestAnswered, entry.depth);
    };
  }
}
