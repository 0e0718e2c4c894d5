import type { Engine, ModelChoice } from '../../model/engine.js';
import { CursorApi } from './api.js';
import type { CursorOptions } from './client.js';
import { refusalOf } from './faults.js';
import { liveRuns } from './live-runs.js';
import { resolveModels } from './models.js';
import { Poller } from './poll.js';
import { pollIntervalMs } from './reads.js';
import { noUsableModel, startRun } from './start.js';

/** Cursor's Cloud Agents: a session is an agent, and a dispatch is one of its runs. */
export function createCursorEngine(options: CursorOptions): Engine {
  const api = new CursorApi(options);
  const poller = new Poller(api, options);
  return {
    start: (request) => startRun(api, request, options.repository.url),
    poll: (runs) => poller.poll(runs),
    cancel: ({ session, runId }) => api.cancel(session, runId).catch(unlessDoneAlready),
    archive: (session) => api.setArchived(session, true).catch(unlessDoneAlready),
    liveRuns: (wanted) => liveRuns(api, wanted),
    pollIntervalMs,
    check: (models) => check(api, models),
  };
}

function unlessDoneAlready(error: unknown): void {
  const refusal = refusalOf(error);
  if (refusal?.status !== 404 && refusal?.code !== 'run_not_cancellable') throw error;
}

async function check(api: CursorApi, models: ModelChoice[]): Promise<string[]> {
  const [catalogue] = await Promise.all([api.models(), api.proveKey()]);
  const resolutions = resolveModels(models, catalogue);
  const warnings = [...new Set(resolutions.flatMap((resolution) => resolution.warnings))];
  if (!resolutions.some(({ variant }) => variant)) throw noUsableModel(warnings);
  return warnings;
}
