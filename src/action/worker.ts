import * as core from '@actions/core';
import type { WorkerAction } from '../config/inputs.js';
import { HOUR, MINUTE } from '../model/time.js';
import { systemTransport } from '../net/system.js';
import { logLine } from '../report/text.js';
import { runWorker } from '../worker/worker.js';

/** The agent has a timeout of its own. `publish` ends itself before its job's 15 minutes do. */
const HARD_END_MS: Record<WorkerAction, number> = { work: 6 * HOUR, publish: 14 * MINUTE };

export async function workerMain(action: WorkerAction, token: string, env: NodeJS.ProcessEnv): Promise<void> {
  const log = { info: (line: string) => core.info(logLine(line)), warn: (line: string) => core.warning(logLine(line)) };
  const { state, fault } = await runWorker(action, {
    env,
    token,
    transport: systemTransport(HARD_END_MS[action]),
    log,
  });
  if (fault) log.warn(fault.message);
  log.info(`The run's state is "${state}".`);
}
