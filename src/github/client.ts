import { GitHub as Octokit } from '@actions/github/lib/utils';
import pLimit from 'p-limit';
import { z } from 'zod';
import { clip } from '../model/clip.js';
import { messageOf } from '../model/errors.js';
import { MINUTE, SECOND } from '../model/time.js';
import { backoffMs, type Transport, timeLimit, withRetries } from '../net/transport.js';
import { GitHubError, type GitHubFault, isFault } from './errors.js';

export interface ClientOptions {
  apiUrl: string;
  token: string;
  /** `owner/name` */
  repository: string;
  transport: Transport;
}

/** One of GitHub's hourly allowances, as of its last reply. */
export interface Quota {
  limit: number;
  remaining: number;
  resetAt: number;
}

export interface Call<T> {
  /** `{owner}` and `{repo}` are filled in. */
  route: `${'GET' | 'POST' | 'PATCH'} /${string}`;
  params?: Record<string, unknown>;
  reply: z.ZodType<T>;
  /** What the error says was being done. */
  what: string;
  /** Whether it is safe to send again after a reply that was lost. A GET always is. */
  repeatable?: boolean;
  /** Throws if a reply that came with status 200 is a failure all the same. */
  vet?(reply: T): void;
}

type Headers = Record<string, string | number | undefined>;

const MAX_PARALLEL = 8;
const LONGEST_WAIT_MS = 2 * MINUTE;
const STATUS_FAULTS: Record<number, GitHubFault> = {
  401: 'auth',
  403: 'forbidden',
  404: 'missing',
  410: 'missing',
  429: 'rate',
};
const responseSchema = z.object({ status: z.number(), headers: z.record(z.string(), z.string()) });

/** Sends requests with a time limit, checks their replies, and throws only `GitHubError` unless the run is aborted. */
export class Client {
  readonly quotas = new Map<string, Quota>();
  readonly owner: string;
  readonly repo: string;
  private readonly octokit: InstanceType<typeof Octokit>;
  private readonly inTurn = pLimit(MAX_PARALLEL);

  constructor(readonly options: ClientOptions) {
    [this.owner = '', this.repo = ''] = options.repository.split('/');
    this.octokit = new Octokit({ auth: options.token, baseUrl: options.apiUrl, userAgent: 'agent-pool' });
  }

  send<T>(call: Call<T>): Promise<T> {
    const repeatable = call.repeatable ?? call.route.startsWith('GET');
    return withRetries(
      this.options.transport,
      () => this.inTurn(() => this.exchange(call)),
      (error, attempt) => {
        if (isFault(error, 'outage')) return repeatable ? backoffMs(attempt) : undefined;
        const waitMs = isFault(error, 'rate') ? (error.retryAfterMs ?? this.untilResetMs() ?? MINUTE) : Infinity;
        return waitMs <= LONGEST_WAIT_MS ? waitMs : undefined;
      },
    );
  }

  /** Every page of a REST listing, or as many as it takes for `more` to say no. */
  async list<T>(call: Call<T[]>, more: () => Promise<boolean> | boolean = () => true): Promise<T[]> {
    const items: T[] = [];
    for (let page = 1; ; page++) {
      const found = await this.send({ ...call, params: { ...call.params, per_page: 100, page } });
      items.push(...found);
      if (found.length < 100 || !(await more())) return items;
    }
  }

  private async exchange<T>({ route, params, reply, what, vet }: Call<T>): Promise<T> {
    const { transport } = this.options;
    const place = route.includes('{owner}') ? { owner: this.owner, repo: this.repo } : {};
    const response = await this.octokit
      .request(route as string, { ...place, ...params, request: { signal: timeLimit(transport) } })
      .catch((error: unknown) => {
        transport.signal.throwIfAborted();
        throw this.failure(error, what);
      });
    this.noteQuota(response.headers);
    const value = readReply(reply, response.data, what);
    vet?.(value);
    return value;
  }

  private failure(error: unknown, what: string): GitHubError {
    const said = clip(messageOf(error).replace(/ - https:\S+$/, ''), 300);
    const response = responseSchema.safeParse((error as { response?: unknown }).response).data;
    if (!response || response.status >= 500) return new GitHubError('outage', what, said || 'no answer');
    this.noteQuota(response.headers);
    const retryAfterMs = Number(response.headers['retry-after']) * SECOND || undefined;
    const limited = retryAfterMs !== undefined || /rate limit|too quickly/i.test(said);
    const fault = limited ? 'rate' : (STATUS_FAULTS[response.status] ?? 'refused');
    return new GitHubError(fault, what, `${response.status} ${said}`, retryAfterMs);
  }

  private noteQuota(headers: Headers): void {
    const [limit, remaining, reset] = ['limit', 'remaining', 'reset'].map((name) =>
      Number(headers[`x-ratelimit-${name}`]),
    );
    if (!limit || remaining === undefined || !reset) return;
    this.quotas.set(String(headers['x-ratelimit-resource']), { limit, remaining, resetAt: reset * SECOND });
  }

  private untilResetMs(): number | undefined {
    const spent = [...this.quotas.values()].find(({ remaining }) => remaining === 0);
    return spent && Math.max(SECOND, spent.resetAt - this.options.transport.clock.now());
  }
}

export function readReply<T>(shape: z.ZodType<T>, data: unknown, what: string): T {
  // Most shapes are built for one request, and compiling one costs more than it saves.
  const parsed = shape.safeParse(data, { jitless: true });
  if (parsed.success) return parsed.data;
  throw new GitHubError('outage', what, `its reply was not as expected (${clip(z.prettifyError(parsed.error), 300)})`);
}
