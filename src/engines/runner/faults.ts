import { GitHubError, type GitHubFault } from '../../github/errors.js';
import { EngineError, type FaultKind } from '../../model/engine.js';
import { messageOf } from '../../model/errors.js';
import { WORKER_PATH } from '../../model/runner.js';

export const WORKFLOW_REMEDY = `Run "agent-pool init --engine <name>" and commit ${WORKER_PATH} to the default branch.`;

const KINDS: Record<GitHubFault, FaultKind> = {
  auth: 'auth',
  forbidden: 'setup',
  missing: 'setup',
  refused: 'setup',
  rate: 'rate',
  outage: 'outage',
};

/** GitHub is this engine's service, so its failures are the engine's. */
export function engineError(error: unknown): EngineError {
  if (error instanceof EngineError) return error;
  if (!(error instanceof GitHubError)) return new EngineError('outage', messageOf(error), { cause: error });
  const remedy = error.fault === 'missing' || error.fault === 'refused' ? ` ${WORKFLOW_REMEDY}` : '';
  return new EngineError(KINDS[error.fault], error.message + remedy, { cause: error });
}

export function throwEngineError(error: unknown): never {
  throw engineError(error);
}
