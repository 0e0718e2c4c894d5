import type { WorkerAction } from '../config/inputs.js';
import type { Result } from '../engines/runner/result.js';
import { connectWorker, type WorkerOptions } from './environment.js';
import { publish } from './publish.js';
import { work } from './work.js';

const JOBS = { work, publish };

/** One job of the worker workflow. */
export async function runWorker(action: WorkerAction, options: WorkerOptions): Promise<Result> {
  const worker = await connectWorker(options);
  const { info, warn } = options.log;
  const { redact } = worker.secrets;
  return JOBS[action]({ ...worker, log: { info: (line) => info(redact(line)), warn: (line) => warn(redact(line)) } });
}
