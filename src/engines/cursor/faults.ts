import { EngineError, type EngineFault, type FaultKind } from '../../model/engine.js';

export interface Refusal {
  status: number;
  code?: string;
  message?: string;
  retryAfterMs?: number;
}

/** An error reply, with the details that callers decide on. */
export class RefusalError extends EngineError {
  constructor(
    readonly refusal: Refusal,
    repository: string,
  ) {
    const [kind, remedy] = diagnose(refusal, repository);
    const said = [refusal.status, refusal.code].filter(Boolean).join(' ');
    super(kind, `Cursor answered ${said}${refusal.message ? ` (${refusal.message})` : ''}. ${remedy}`);
  }
}

/** A successful reply in a shape that this version cannot read. Asking again gives the same reply. */
export class UnreadableReply extends EngineError {
  constructor(endpoint: string, problem: string) {
    super('outage', `Cursor's reply to ${endpoint} could not be read (${problem}). If this lasts, update the action.`);
  }
}

export const KEY_REMEDY = 'Set the `cursor-api-key` input to an API key from the Cursor dashboard, kept in a secret.';
export const OUTAGE_REMEDY = 'The pool tries again later; if this lasts, see status.cursor.com.';

function diagnose(refusal: Refusal, repository: string): [FaultKind, string] {
  const { status, code, message = '' } = refusal;
  // The concurrency cap has no code of its own.
  if (code === 'validation_error' && /simultaneous|upgrade to ultra/i.test(message)) {
    return ['full', 'The account runs as many agents as its plan allows. Lower `slots`, or archive idle agents.'];
  }
  if (refusesModel(refusal)) return ['setup', 'Set `model` to one that this Cursor account may use.'];
  switch (code) {
    case 'usage_limit_exceeded':
      return ['quota', 'Raise the spending limit or add credit in the Cursor dashboard.'];
    case 'integration_not_connected':
    case 'repository_access':
      return ['setup', `Connect GitHub in the Cursor dashboard and give Cursor's app access to ${repository}.`];
    case 'invalid_branch_name':
      return ['setup', `Check that the branch exists in ${repository}.`];
    case 'pr_resolution_failed':
      return ['request', 'Check that the pull request is open and that its branch exists.'];
    case 'agent_busy':
      return ['full', 'The agent is still at work; the pool tries again later.'];
    case 'agent_id_conflict':
      return ['outage', 'The agent exists but cannot be found with this key; the pool looks again later.'];
    case 'agent_not_found':
    case 'run_not_found':
    case 'agent_archived':
      return ['session', 'The work needs a new agent.'];
  }
  if (status === 401) return ['auth', KEY_REMEDY];
  if (status === 403) return ['auth', "Check that the plan and role of the key's owner allow Cloud Agents."];
  if (status === 402) return ['quota', 'Check the billing of the Cursor account.'];
  if (status === 429) return ['rate', 'The pool tries again later; other users of this key share its rate limit.'];
  if (status === 408 || status >= 500) return ['outage', OUTAGE_REMEDY];
  if (status === 413 || /\bprompt\b/i.test(message)) return ['request', "Check the issue's text and metadata."];
  // Nothing else in a first start is the issue's, and blaming it would block one issue after another.
  if (status === 400 || status === 422)
    return ['setup', `Check that Cursor can reach ${repository} and its base branch.`];
  return ['setup', 'Check `CURSOR_API_URL` if it is set, and otherwise update the action.'];
}

export function refusesModel({ code, message = '' }: Refusal): boolean {
  return code === 'invalid_model' || (code === 'validation_error' && /\b(model|variant)\b/i.test(message));
}

export function refusalOf(error: unknown): Refusal | undefined {
  return error instanceof RefusalError ? error.refusal : undefined;
}

/** A bare 404 may come from a proxy or a wrong address, and proves nothing about the agent. */
export function isGone(error: unknown): boolean {
  const code = refusalOf(error)?.code;
  return code === 'agent_not_found' || code === 'run_not_found';
}

export function isTransient(error: unknown): boolean {
  if (!(error instanceof EngineError) || error instanceof UnreadableReply) return false;
  return error.kind === 'outage' || error.kind === 'rate';
}

/** Anything but an `EngineError` is a defect, and is thrown on. */
export function faultOf(error: unknown): EngineFault {
  if (!(error instanceof EngineError)) throw error;
  return { kind: error.kind, message: error.message };
}
