import type { z } from 'zod';
import { type Client, readReply } from './client.js';
import { execute, type Field, failureOf, type GraphError, type Share, type Variables } from './graphql.js';
import type { Page } from './shapes.js';

/** A part of a query, with the shape of its answer. */
export interface Selection<T> {
  /** Names the request, and says in an error what was being read. */
  name: string;
  /** Fields of a repository or, with `root`, one field of the query itself. */
  fields: string;
  root?: boolean;
  /** `owner/name`, if not the pool's own. */
  repository?: string;
  variables?: Variables;
  shape: z.ZodType<T>;
  /** Roughly, in issues read whole. GitHub gives up on a query after ten seconds. */
  weight?: number;
  /** The errors that mean "not there". After any other, a null is unknown and the read fails. */
  tolerates?(error: GraphError): boolean;
}

interface Waiting {
  selection: Selection<unknown>;
  resolve(share: Share): void;
  reject(error: unknown): void;
}

const MAX_WEIGHT = 60;

/** Sends the selections that are asked for at the same moment as one request. Each still fails by itself. */
export class Reader {
  private waiting: Waiting[] = [];

  constructor(private readonly client: Client) {}

  async read<T>(selection: Selection<T>): Promise<T> {
    const { data, errors } = await new Promise<Share>((resolve, reject) => {
      if (this.waiting.push({ selection, resolve, reject }) === 1) setImmediate(() => this.flush());
    });
    const what = `the read of ${selection.name}`;
    const error = errors.find((one) => !selection.tolerates?.(one));
    if (error) throw failureOf(error, what);
    return readReply(selection.shape, data, what);
  }

  private flush(): void {
    const batches: Waiting[][] = [];
    let weight = Infinity;
    for (const waiting of this.waiting.splice(0)) {
      weight += waiting.selection.weight ?? 1;
      if (weight > MAX_WEIGHT) {
        weight = waiting.selection.weight ?? 1;
        batches.push([]);
      }
      batches.at(-1)?.push(waiting);
    }
    for (const batch of batches) void this.send(batch);
  }

  private async send(batch: Waiting[]): Promise<void> {
    const name = [...new Set(batch.map(({ selection }) => selection.name))].join('_');
    const fields = batch.map(({ selection }) => fieldOf(selection, this.client.options.repository));
    try {
      const shares = await execute(this.client, { kind: 'query', name, fields });
      for (const [index, share] of shares.entries()) batch[index]?.resolve(share);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }
}

export function fieldOf({ fields, root, repository, variables = {} }: Selection<unknown>, own: string): Field {
  if (root) return { text: fields, variables };
  const [owner, repo] = (repository ?? own).split('/');
  return {
    text: `repository(owner: $owner, name: $repo) { ${fields} }`,
    variables: { owner: ['String!', owner], repo: ['String!', repo], ...variables },
  };
}

/** The nodes of a first page and of those that follow it, until there are `enough`. */
export async function allNodes<T>(
  first: Page<T>,
  next: (cursor: string) => Promise<Page<T>>,
  enough: (page: T[]) => boolean = () => false,
): Promise<T[]> {
  const nodes = [...first.nodes];
  for (let page = first; page.cursor !== undefined && !enough(page.nodes); ) {
    page = await next(page.cursor);
    nodes.push(...page.nodes);
  }
  return nodes;
}

/** For `tolerates`: the thing that was asked for by name or number does not exist. */
export function isAbsent({ type, path }: GraphError): boolean {
  return type === 'NOT_FOUND' && path?.length === 2;
}

/** For `tolerates`: the token may not read one of these fields. */
export function isWithheld({ type, path }: GraphError, ...fields: string[]): boolean {
  return type === 'FORBIDDEN' && fields.includes(String(path?.at(-1)));
}
