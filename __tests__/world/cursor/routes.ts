import { MINUTE, SECOND } from '../../../src/model/time.js';
import type { Handler, Request } from '../http.js';
import type { CursorWorld } from './cursor.js';
import { createAgent, createRun } from './starting.js';
import { type Agent, type AgentRun, isLive, Refusal } from './state.js';
import { usageReply } from './usage.js';
import { agentView, page, runSummary, runView } from './views.js';

/** `agent` and `run` are those that the path names; reading one that does not exist answers 404. */
interface Call extends Pick<Request, 'query' | 'body'> {
  cursor: CursorWorld;
  agent: Agent;
  run: AgentRun;
}

const ROUTES: Record<string, (call: Call) => unknown> = {
  'GET /v1/me': () => ({ apiKeyName: 'agent-pool' }),
  'GET /v1/models': ({ cursor }) => ({ items: cursor.models }),
  'POST /v1/agents': ({ cursor, body }) => {
    const run = createAgent(cursor, body);
    return { agent: agentView(run.agent), run: runSummary(run) };
  },
  'GET /v1/agents': ({ cursor, query }) => {
    const withArchived = query.get('includeArchived') !== 'false';
    const agents = cursor.agents.filter(({ deleted, archived }) => !deleted && (withArchived || !archived));
    return page(agents.map(agentView), query, ['includeArchived']);
  },
  'GET /v1/agents/{id}': ({ agent }) => agentView(agent),
  'POST /v1/agents/{id}/archive': ({ agent }) => ({ id: Object.assign(agent, { archived: true }).id }),
  'POST /v1/agents/{id}/unarchive': ({ agent }) => ({ id: Object.assign(agent, { archived: false }).id }),
  'POST /v1/agents/{id}/runs': ({ cursor, agent, body }) => ({ run: runSummary(createRun(cursor, agent, body)) }),
  'GET /v1/agents/{id}/runs': ({ agent, query }) => page(agent.runs.map(runSummary), query),
  'GET /v1/agents/{id}/runs/{runId}': ({ cursor, run }) => runView(run, cursor.world.github),
  'POST /v1/agents/{id}/runs/{runId}/cancel': ({ cursor, run }) => {
    if (!isLive(run)) throw new Refusal(409, 'run_not_cancellable', 'The run has ended.');
    cursor.cancelAgent(run.agent);
    return { id: run.id };
  },
  'GET /v1/agents/{id}/usage': ({ cursor, agent, query }) => {
    if (cursor.usage === 'unavailable') throw new Refusal(403, 'feature_unavailable', 'Usage is not enabled.');
    const runs = query.has('runId') ? [findRun(agent, query.get('runId'))] : agent.runs;
    return usageReply(runs, cursor.usage, cursor.billing, cursor.world.clock.now());
  },
};

const CREATING = ['POST /v1/agents', 'POST /v1/agents/{id}/runs'];

function findAgent(cursor: CursorWorld, id: string): Agent {
  const agent = cursor.agents.find((each) => each.id === id && !each.deleted);
  if (!agent) throw new Refusal(404, 'agent_not_found', 'Agent not found.');
  return agent;
}

function findRun(agent: Agent, id: string | null): AgentRun {
  const run = agent.runs.find((each) => each.id === id);
  if (!run) throw new Refusal(404, 'run_not_found', 'Run not found.');
  return run;
}

function checkKey(cursor: CursorWorld, { headers }: Request): void {
  const accepted = [`Bearer ${cursor.apiKey}`, `Basic ${btoa(`${cursor.apiKey}:`)}`];
  if (!accepted.includes(headers.authorization ?? '')) throw new Refusal(401, 'unauthorized', 'Invalid API key.');
}

/** A sliding minute, the strictest reading of Cursor's limit. Returns the times that count from now on. */
function admit(cursor: CursorWorld, served: number[] = []): number[] {
  const now = cursor.world.clock.now();
  const recent = served.filter((time) => time > now - MINUTE);
  if (recent.length < cursor.rateLimit) return [...recent, now];
  const seconds = Math.ceil(((recent[0] ?? now) + MINUTE - now) / SECOND);
  throw new Refusal(429, 'rate_limit_exceeded', 'Too many requests.', { 'retry-after': String(seconds) });
}

export function createHandler(cursor: CursorWorld): Handler {
  const served = new Map<string, number[]>();
  return (request) => {
    const { method, path, query, body } = request;
    const [, , , id, , runId] = path.split('/');
    const endpoint = `${method} ${path.replace(/agents\/[^/]+/, 'agents/{id}').replace(/runs\/[^/]+/, 'runs/{runId}')}`;
    try {
      checkKey(cursor, request);
      if (!ROUTES[endpoint]) throw new Error(`The simulated Cursor has no ${endpoint}.`);
      served.set(endpoint, admit(cursor, served.get(endpoint)));
      const call = {
        ...{ cursor, query, body },
        get agent() {
          return findAgent(cursor, id);
        },
        get run() {
          return findRun(findAgent(cursor, id), runId);
        },
      };
      return { status: CREATING.includes(endpoint) ? 201 : 200, body: ROUTES[endpoint](call) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { status, code, message, headers } = error;
      return { status, headers, body: { error: { code, message } } };
    }
  };
}
