import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { CursorWorld } from './cursor.js';
import { selectModel } from './models.js';
import { type Agent, type AgentRun, isLive, type ModelSelection, parseTask, Refusal } from './state.js';

const followUpSchema = z.strictObject({
  prompt: z.strictObject({ text: z.string().min(1) }),
  mode: z.enum(['agent', 'plan']).optional(),
  model: z
    .strictObject({ id: z.string(), params: z.array(z.strictObject({ id: z.string(), value: z.string() })).optional() })
    .optional(),
});

const createSchema = followUpSchema.extend({
  agentId: z.templateLiteral(['bc-', z.guid()]).optional(),
  name: z.string().max(100).default('agent'),
  repos: z.tuple([z.strictObject({ url: z.url(), startingRef: z.string().optional(), prUrl: z.url().optional() })]),
  workOnCurrentBranch: z.boolean().default(false),
  autoCreatePR: z.boolean().default(false),
  skipReviewerRequest: z.boolean().default(false),
});

function parse<T>(schema: z.ZodType<T>, body: unknown): T {
  const { data, error } = schema.safeParse(body);
  if (error) throw new Refusal(400, 'validation_error', z.prettifyError(error));
  return data;
}

function checkAccount(cursor: CursorWorld, continued?: Agent): void {
  if (cursor.outOfCredit) throw new Refusal(400, 'usage_limit_exceeded', 'The usage limit has been reached.');
  const counted = cursor.agents.filter(
    (agent) =>
      agent !== continued &&
      (agent.runs.some(isLive) || (cursor.countsUntilArchived && !agent.archived && !agent.deleted)),
  );
  if (counted.length >= cursor.maxConcurrent) {
    throw new Refusal(400, 'validation_error', 'Upgrade to Ultra to run more Cloud Agents simultaneously.');
  }
}

function checkedModel(cursor: CursorWorld, wanted?: Partial<ModelSelection>): ModelSelection {
  const allowed = cursor.models.filter(({ id }) => !cursor.refusedModels.includes(id));
  return selectModel(allowed, wanted);
}

function startingRefOf(cursor: CursorWorld, { repos, workOnCurrentBranch }: z.infer<typeof createSchema>): string {
  const { github } = cursor.world;
  const [{ url, prUrl, startingRef = github.defaultBranch }] = repos;
  if (!cursor.hasRepositoryAccess || !url.endsWith(`/${github.nameWithOwner}`)) {
    throw new Refusal(400, 'repository_access', `Cannot access ${url}.`);
  }
  if (prUrl) {
    const pull = github.pulls.find(({ number }) => prUrl.endsWith(`/${github.nameWithOwner}/pull/${number}`));
    if (!pull || !github.branches.has(pull.head)) throw new Refusal(400, 'pr_resolution_failed', `No PR at ${prUrl}.`);
    return workOnCurrentBranch ? pull.head : pull.base;
  }
  if (!github.branches.has(startingRef)) throw new Refusal(400, 'invalid_branch_name', `No branch '${startingRef}'.`);
  return startingRef;
}

/** Cursor does not document the order of its checks. This is the less kind one: a full account hides a conflict. */
export function createAgent(cursor: CursorWorld, body: unknown): AgentRun {
  const request = parse(createSchema, body);
  const { agentId: id = `bc-${randomUUID()}`, name, workOnCurrentBranch, autoCreatePR, skipReviewerRequest } = request;
  checkAccount(cursor);
  if (cursor.agents.some((agent) => agent.id === id && !agent.deleted)) {
    throw new Refusal(409, 'agent_id_conflict', `An agent with the id ${id} exists.`);
  }
  const agent: Agent = {
    ...{ id, name, item: 0, stage: '', ...parseTask(name), workOnCurrentBranch, autoCreatePR, skipReviewerRequest },
    model: checkedModel(cursor, request.model),
    repoUrl: request.repos[0].url,
    startingRef: startingRefOf(cursor, request),
    ...{ archived: false, deleted: false, createdAt: cursor.world.clock.now(), runs: [] },
  };
  cursor.agents.push(agent);
  return cursor.startRun(agent, request.prompt.text);
}

export function createRun(cursor: CursorWorld, agent: Agent, body: unknown): AgentRun {
  const { prompt, model } = parse(followUpSchema, body);
  if (agent.archived) throw new Refusal(409, 'agent_archived', 'The agent is archived.');
  if (agent.runs.some(isLive)) throw new Refusal(409, 'agent_busy', 'The agent has an active run.');
  checkAccount(cursor, agent);
  if (model) agent.model = checkedModel(cursor, model);
  return cursor.startRun(agent, prompt.text);
}
