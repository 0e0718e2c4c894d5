import { toIso } from '../../../src/model/time.js';
import type { Repository } from '../github/repository.js';
import { itemUrl } from '../github/state.js';
import { type Agent, type AgentRun, isLive, Refusal } from './state.js';

export function agentView(agent: Agent) {
  const latest = agent.runs.at(-1);
  return {
    id: agent.id,
    name: agent.name,
    status: agent.archived ? 'ARCHIVED' : agent.runs.some(isLive) ? 'ACTIVE' : 'IDLE',
    url: `https://cursor.com/agents/${agent.id}`,
    latestRunId: latest?.id,
    createdAt: toIso(agent.createdAt),
    updatedAt: toIso(latest?.endedAt ?? latest?.createdAt ?? agent.createdAt),
    repos: [{ url: agent.repoUrl, startingRef: agent.startingRef }],
  };
}

/** `updatedAt` stands still while the run is live. */
export function runSummary({ id, agent, status, createdAt, endedAt }: AgentRun) {
  return { id, agentId: agent.id, status, createdAt: toIso(createdAt), updatedAt: toIso(endedAt ?? createdAt) };
}

/** `git` describes the agent, so every one of its runs shows the same. */
export function runView(run: AgentRun, github: Repository) {
  const { branch, repoUrl } = run.agent;
  const pull = branch ? github.pullFor(branch) : undefined;
  const pushed = { repoUrl: repoUrl.replace(/^https?:\/\//, ''), branch, prUrl: pull && itemUrl(pull) };
  return {
    ...runSummary(run),
    result: run.result,
    durationMs: run.endedAt && run.endedAt - run.createdAt,
    git: branch && { branches: [pushed] },
  };
}

/** Newest first. */
export function page<T extends { id: string }>(oldestFirst: T[], query: URLSearchParams, filters: string[] = []) {
  const limit = Number(query.get('limit') ?? 20);
  const unknown = [...query.keys()].find((key) => !['limit', 'cursor', ...filters].includes(key));
  if (unknown || !(limit >= 1 && limit <= 100)) {
    throw new Refusal(400, 'validation_error', `Invalid query parameter '${unknown ?? 'limit'}'.`);
  }
  const all = oldestFirst.toReversed();
  const start = all.findIndex(({ id }) => id === query.get('cursor')) + 1;
  const items = all.slice(start, start + limit);
  return { items, nextCursor: start + limit < all.length ? items.at(-1)?.id : undefined };
}
