import { z } from 'zod';
import { EngineError } from '../../model/engine.js';
import { messageOf } from '../../model/errors.js';
import { jsonText } from '../../model/json-text.js';
import { MINUTE, SECOND } from '../../model/time.js';
import { backoffMs, type Transport, timeLimit, withRetries } from '../../net/transport.js';
import { isTransient, KEY_REMEDY, OUTAGE_REMEDY, RefusalError, refusalOf, UnreadableReply } from './faults.js';
import { createPacer, type Pacer } from './pace.js';
import { refusalSchema } from './schemas.js';

export interface CursorOptions {
  apiUrl: string;
  apiKey?: string;
  repository: { url: string; nameWithOwner: string };
  transport: Transport;
}

export interface Call<T> {
  /** The method and the path with its placeholders, which is also the unit of Cursor's rate limit. */
  endpoint: `${'GET' | 'POST'} /${string}`;
  path?: Record<string, string>;
  query?: Record<string, string>;
  body?: object;
  reply: z.ZodType<T>;
  /** Such a call is slow, and is never repeated after a failure that may have started the run. */
  startsRun?: boolean;
}

const START_TIME_FACTOR = 3;
const LONGEST_WAIT_MS = 2 * MINUTE;
const LONGEST_QUOTE = 300;

/** Sends paced requests with a time limit. Throws only `EngineError`, and never one that holds the key. */
export class CursorClient {
  private readonly pace: Pacer;
  private readonly key: string;

  constructor(private readonly options: CursorOptions) {
    this.key = options.apiKey?.trim() ?? '';
    this.pace = createPacer(options.transport);
  }

  async send<T>(call: Call<T>): Promise<T> {
    if (!this.key) throw new EngineError('auth', `There is no Cursor API key. ${KEY_REMEDY}`);
    if (/[^!-~]/.test(this.key)) {
      throw new EngineError('auth', `The Cursor API key holds a space or a stray character. ${KEY_REMEDY}`);
    }
    const { transport } = this.options;
    const attempt = (): Promise<T> =>
      this.pace(call.endpoint, () => this.exchange(call)).catch((error: unknown) => this.fail(call, error));
    return withRetries(transport, attempt, (error, nth) => retryWaitMs(call, error, nth)).catch((error: unknown) =>
      this.fail(call, error),
    );
  }

  private async exchange<T>(call: Call<T>): Promise<T> {
    const { apiUrl, repository, transport } = this.options;
    const [method, template = ''] = call.endpoint.split(' ');
    const path = template.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(call.path?.[name] ?? ''));
    const url = new URL(apiUrl.replace(/\/$/, '') + path);
    url.search = new URLSearchParams(call.query).toString();
    const response = await fetch(url, {
      method,
      headers: { authorization: `Bearer ${this.key}`, ...(call.body && { 'content-type': 'application/json' }) },
      body: call.body && JSON.stringify(call.body),
      signal: timeLimit(transport, transport.timeoutMs * (call.startsRun ? START_TIME_FACTOR : 1)),
    });
    const body = await response.text();
    // Text that is not JSON, such as a gateway's error page, is left for the schema to refuse.
    const json = jsonText(z.unknown()).catch(body).parse(body);
    if (!response.ok) {
      const { code, message } = refusalSchema.safeParse(json).data ?? {};
      const retryAfterMs = Number(response.headers.get('retry-after')) * SECOND || undefined;
      const refusal = { status: response.status, code, message: message && this.quote(message), retryAfterMs };
      throw new RefusalError(refusal, repository.nameWithOwner);
    }
    const reply = call.reply.safeParse(json);
    if (reply.success) return reply.data;
    const problems = reply.error.issues.map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`);
    throw new UnreadableReply(call.endpoint, this.quote(problems.join('; ')));
  }

  private fail(call: Call<unknown>, error: unknown): never {
    if (error instanceof EngineError) throw error;
    // fetch says only "fetch failed", and keeps the reason in `cause`.
    const reason = this.quote(messageOf((error as Error | undefined)?.cause ?? error));
    throw new EngineError('outage', `Cursor did not answer ${call.endpoint} (${reason}). ${OUTAGE_REMEDY}`);
  }

  private quote(text: string): string {
    return text.replaceAll(this.key, '***').replace(/\s+/g, ' ').trim().slice(0, LONGEST_QUOTE);
  }
}

/** An outage gets one more try and no more, because the next tick asks again. */
function retryWaitMs(call: Call<unknown>, error: Error, attempt: number): number | undefined {
  if (error instanceof EngineError && error.kind === 'rate') {
    const waitMs = refusalOf(error)?.retryAfterMs ?? MINUTE;
    return waitMs <= LONGEST_WAIT_MS ? waitMs : undefined;
  }
  return isTransient(error) && !call.startsRun && attempt === 1 ? backoffMs(attempt) : undefined;
}
