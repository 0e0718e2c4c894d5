import { EngineError, type Started, type StartRequest } from '../../model/engine.js';
import { pushesCode } from '../../model/stage.js';
import { agentUrl, type CursorApi } from './api.js';
import { faultOf, isGone, refusalOf, refusesModel } from './faults.js';
import { effortOf, resolveModels, type Variant } from './models.js';
import { runOfDispatch } from './runs.js';

/** Starts the run on this variant, or finds it, and returns its id. */
type Launch = (model: Variant) => Promise<string>;

const LONGEST_NAME = 100;

export async function startRun(api: CursorApi, request: StartRequest, repositoryUrl: string): Promise<Started> {
  const resolutions = resolveModels(request.models, await api.models());
  const launch = request.afterRunId ? await continuation(api, request) : opening(api, request, repositoryUrl);
  const warnings = new Set<string>();
  const refused = new Set<string>();
  for (const { variant, warnings: notes } of resolutions) {
    for (const note of notes) warnings.add(note);
    if (!variant || refused.has(JSON.stringify(variant))) continue;
    try {
      const runId = await launch(variant).catch((error: unknown) => adoptAfter(error, api, request));
      const url = agentUrl(request.session);
      return { runId, url, model: variant.id, effort: effortOf(variant.params), warnings: [...warnings] };
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal || !refusesModel(refusal)) throw blame(error, request);
      refused.add(JSON.stringify(variant));
      warnings.add(`Model "${variant.id}" is skipped: ${faultOf(error).message}`);
    }
  }
  throw noUsableModel([...warnings]);
}

export function noUsableModel(warnings: string[]): EngineError {
  return new EngineError('setup', `No model can be used on Cursor. ${warnings.join(' ')}`);
}

function opening(api: CursorApi, request: StartRequest, repositoryUrl: string): Launch {
  const { session, name, prompt } = request;
  const fields = { name: name.slice(0, LONGEST_NAME), prompt: { text: prompt }, mode: 'agent' };
  return (model) => api.createAgent(session, { ...fields, model, ...workspace(request, repositoryUrl) });
}

function workspace({ stage, base, branch, pullUrl }: StartRequest, url: string): object {
  const repos = [{ url, startingRef: branch ?? base }];
  if (!pushesCode(stage)) return { repos, workOnCurrentBranch: false, autoCreatePR: false };
  if (pullUrl) return { repos: [{ url, prUrl: pullUrl }], workOnCurrentBranch: true, autoCreatePR: false };
  if (branch) return { repos, workOnCurrentBranch: true, autoCreatePR: false };
  return { repos, workOnCurrentBranch: false, autoCreatePR: true, skipReviewerRequest: true };
}

/** A follow-up has no id of our choosing, so only a look beforehand keeps it from being sent twice. */
async function continuation(api: CursorApi, request: StartRequest): Promise<Launch> {
  const { session, afterRunId, prompt } = request;
  const [agent, runs] = await Promise.all([api.agent(session), api.runs(session)]);
  const existing = runOfDispatch(request, runs);
  if (existing) return async () => existing.id;
  const previous = runs.find(({ id }) => id === afterRunId);
  if (!previous || previous.status === 'EXPIRED') {
    throw new EngineError('session', `Cursor's run ${afterRunId} has expired or is gone. The work needs a new agent.`);
  }
  if (agent.status === 'ARCHIVED') await api.setArchived(session, false);
  return (model) => api.createRun(session, { prompt: { text: prompt }, model });
}

/**
 * The run may exist after a lost reply or a conflict.
 * It may also after a refusal for want of room or credit, which it can itself have used up.
 */
async function adoptAfter(error: unknown, api: CursorApi, request: StartRequest): Promise<string> {
  const { kind, message } = faultOf(error);
  if (kind !== 'outage' && kind !== 'full' && kind !== 'quota') throw error;
  const runs = await api.runs(request.session).catch((lookup: unknown) => {
    if (isGone(lookup)) return [];
    throw new EngineError('outage', `${message} Looking for the run failed too: ${faultOf(lookup).message}`);
  });
  const run = runOfDispatch(request, runs);
  if (!run) throw error;
  return run.id;
}

/** A missing base stops every issue, but an issue's own missing branch must not pause the others. */
function blame(error: unknown, { branch }: StartRequest): unknown {
  const { code, message = '' } = refusalOf(error) ?? {};
  if (!branch || (code !== 'invalid_branch_name' && !message.includes(branch))) return error;
  return new EngineError('request', faultOf(error).message);
}
