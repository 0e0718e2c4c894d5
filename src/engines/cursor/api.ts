import { z } from 'zod';
import { type Call, CursorClient, type CursorOptions } from './client.js';
import { refusalOf, UnreadableReply } from './faults.js';
import {
  agentSchema,
  type CursorAgent,
  type CursorModel,
  type CursorRun,
  type CursorUsage,
  createdSchema,
  modelSchema,
  pageOf,
  runSchema,
  usageSchema,
} from './schemas.js';

const MOST_PAGES = 5;

export function agentId(session: string): string {
  return `bc-${session}`;
}

export function agentUrl(session: string): string {
  return `https://cursor.com/agents/${agentId(session)}`;
}

/** The endpoints of Cursor's Cloud Agents API, addressed by session. */
export class CursorApi {
  private readonly client: CursorClient;
  private catalogue?: Promise<CursorModel[]>;
  private showsUsage = true;

  constructor(options: CursorOptions) {
    this.client = new CursorClient(options);
  }

  async proveKey(): Promise<void> {
    await this.client.send({ endpoint: 'GET /v1/me', reply: z.object({}) });
  }

  /** Read once and shared. A failed read is forgotten. */
  models(): Promise<CursorModel[]> {
    this.catalogue ??= this.client.send({ endpoint: 'GET /v1/models', reply: pageOf(modelSchema) }).then(
      ({ items }) => items,
      (error: unknown) => {
        this.catalogue = undefined;
        throw error;
      },
    );
    return this.catalogue;
  }

  /** Returns the id of the agent's first run. */
  createAgent(session: string, fields: object): Promise<string> {
    return this.startRun({ endpoint: 'POST /v1/agents', body: { agentId: agentId(session), ...fields } });
  }

  createRun(session: string, body: object): Promise<string> {
    return this.startRun({ endpoint: 'POST /v1/agents/{id}/runs', path: { id: agentId(session) }, body });
  }

  agent(session: string): Promise<CursorAgent> {
    return this.client.send({ endpoint: 'GET /v1/agents/{id}', path: { id: agentId(session) }, reply: agentSchema });
  }

  /** The account's newest agents that are not archived, read until these sessions are among them. */
  async agents(sessions: string[]): Promise<CursorAgent[]> {
    const call = { endpoint: 'GET /v1/agents', query: { includeArchived: 'false' }, reply: agentSchema } as const;
    const { items } = await this.list(call, (agents) => {
      const seen = new Set(agents.map(({ id }) => id));
      return sessions.every((session) => seen.has(agentId(session)));
    });
    return items;
  }

  /** Every run of the session, oldest first. */
  async runs(session: string): Promise<CursorRun[]> {
    const endpoint = 'GET /v1/agents/{id}/runs';
    const { items, cut } = await this.list({ endpoint, path: { id: agentId(session) }, reply: runSchema });
    if (cut) throw new UnreadableReply(endpoint, `more than ${items.length} runs`);
    return items.toReversed();
  }

  run(session: string, runId: string): Promise<CursorRun> {
    const path = { id: agentId(session), runId };
    return this.client.send({ endpoint: 'GET /v1/agents/{id}/runs/{runId}', path, reply: runSchema });
  }

  /** Empty for an account without the feature, which is then not asked again. */
  async usage(session: string, runId: string): Promise<CursorUsage> {
    if (!this.showsUsage) return { runs: [] };
    const path = { id: agentId(session) };
    try {
      return await this.client.send({
        endpoint: 'GET /v1/agents/{id}/usage',
        path,
        query: { runId },
        reply: usageSchema,
      });
    } catch (error) {
      if (refusalOf(error)?.code !== 'feature_unavailable') throw error;
      this.showsUsage = false;
      return { runs: [] };
    }
  }

  async cancel(session: string, runId: string): Promise<void> {
    const path = { id: agentId(session), runId };
    await this.client.send({ endpoint: 'POST /v1/agents/{id}/runs/{runId}/cancel', path, reply: z.unknown() });
  }

  async setArchived(session: string, archived: boolean): Promise<void> {
    const path = { id: agentId(session) };
    const action = archived ? 'archive' : 'unarchive';
    await this.client.send({ endpoint: `POST /v1/agents/{id}/${action}`, path, reply: z.unknown() });
  }

  private async startRun(call: Omit<Call<unknown>, 'reply'>): Promise<string> {
    const { run } = await this.client.send({ ...call, reply: createdSchema, startsRun: true });
    return run.id;
  }

  /** `call.reply` describes one item. */
  private async list<T>(call: Call<T>, enough?: (items: T[]) => boolean): Promise<{ items: T[]; cut: boolean }> {
    const items: T[] = [];
    const query: Record<string, string> = { ...call.query, limit: '100' };
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const page = await this.client.send({ ...call, query, reply: pageOf(call.reply) });
      items.push(...page.items);
      if (!page.nextCursor || enough?.(items)) return { items, cut: false };
      query.cursor = page.nextCursor;
    }
    return { items, cut: true };
  }
}
