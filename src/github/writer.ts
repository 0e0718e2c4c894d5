import type { z } from 'zod';
import { HOUR, MINUTE } from '../model/time.js';
import { type Client, readReply } from './client.js';
import { GitHubError, isFault } from './errors.js';
import { execute, type Field, failureOf, type GraphError, type Share } from './graphql.js';

export interface Mutation<T = unknown> {
  /** The field of GitHub's `Mutation` type. Its input type is named after it. */
  name: string;
  input: Record<string, unknown>;
  /** What to read of its payload. */
  fields?: string;
  shape: z.ZodType<T>;
  /** The errors of those parts of its payload that can be done without. */
  tolerates?(error: GraphError): boolean;
}

interface Waiting {
  mutation: Mutation;
  resolve(share: Share): void;
  reject(error: unknown): void;
}

/** Under GitHub's limits on creating content, counting every mutation as if it did. The rest is kept for commands. */
const PER_MINUTE = 78;
const PER_HOUR = 470;
const MAX_BATCH = 40;
const LONGEST_WAIT_MS = 2 * MINUTE;

/** Sends the mutations that are asked for at the same moment as one request, in order. Each still fails by itself. */
export class Writer {
  private readonly waiting: Waiting[] = [];
  private readonly sentAt: number[] = [];
  private earlier: readonly number[] = [];
  private busy = false;
  private restsUntil = 0;

  constructor(private readonly client: Client) {}

  async write<T>(mutation: Mutation<T>): Promise<T> {
    const share = await new Promise<Share>((resolve, reject) => {
      this.waiting.push({ mutation, resolve, reject });
      if (!this.busy) setImmediate(() => void this.drain());
      this.busy = true;
    });
    const what = `the mutation ${mutation.name}`;
    const failure = failureIn({ ...share, errors: share.errors.filter((one) => !mutation.tolerates?.(one)) }, what);
    if (isFault(failure, 'rate')) this.restsUntil = this.client.options.transport.clock.now() + MINUTE;
    if (failure) throw failure;
    return readReply(mutation.shape, share.data, what);
  }

  /** Counts the writes of earlier runs, given oldest first, against the hour's limit. */
  recall(times: readonly number[]): void {
    const own = this.sentAt[0] ?? Infinity;
    this.earlier = times.filter((at) => at < own);
  }

  /** When so many more writes will fit. A busy run leaves a quiet minute behind it, so only the hour spans runs. */
  private turnOf(count: number): number {
    const freed = (times: number[], limit: number, ms: number): number => (times.at(count - limit - 1) ?? -ms) + ms;
    const all = [...this.earlier, ...this.sentAt];
    return Math.max(this.restsUntil, freed(this.sentAt, PER_MINUTE, MINUTE), freed(all, PER_HOUR, HOUR));
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      const batch = this.waiting.splice(0, MAX_BATCH);
      try {
        const shares = await this.send(batch.map(({ mutation }) => mutation));
        for (const [index, share] of shares.entries()) batch[index]?.resolve(share);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.busy = false;
  }

  private async send(mutations: Mutation[]): Promise<Share[]> {
    const { clock, signal } = this.client.options.transport;
    const turn = this.turnOf(mutations.length);
    if (turn - clock.now() > LONGEST_WAIT_MS)
      throw new GitHubError('rate', 'a write', 'its hourly limit on writes is nearly reached');
    if (turn > clock.now()) await clock.sleep(turn - clock.now(), signal);
    const name = [...new Set(mutations.map((mutation) => mutation.name))].join('_');
    try {
      return await execute(this.client, { kind: 'mutation', name, fields: mutations.map(mutationField) });
    } finally {
      this.sentAt.push(...mutations.map(() => clock.now()));
    }
  }
}

/** An error inside the payload, or one of the whole request beside it, does not show that nothing was written. */
function failureIn({ data, errors }: Share, what: string): GitHubError | undefined {
  const refusal = errors.find(({ path }) => !data || path?.length === 1);
  if (refusal) return failureOf(refusal, what);
  return errors[0] && new GitHubError('outage', what, failureOf(errors[0], what).said);
}

export function mutationField({ name, input, fields = 'clientMutationId' }: Mutation): Field {
  const type = `${name.charAt(0).toUpperCase()}${name.slice(1)}Input!`;
  return { text: `${name}(input: $input) { ${fields} }`, variables: { input: [type, input] } };
}
