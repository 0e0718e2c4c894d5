import { MAX_FAULT_CHARS, type Result } from '../engines/runner/result.js';
import { clip } from '../model/clip.js';
import type { EngineFault, FaultKind, Usage } from '../model/engine.js';

export function faultOf(kind: FaultKind, message: string): EngineFault {
  return { kind, message: clip(message, MAX_FAULT_CHARS) };
}

/** A run that ended before the agent began, and so cost nothing. */
export function notBegun(kind: FaultKind, message: string): Result {
  return { state: 'failed', usage: { usd: 0 }, fault: faultOf(kind, message) };
}

/** The answer of an agent that gives up, which the pool hands to a person. */
export function blocked(usage: Usage, reason: string): Result {
  return { state: 'finished', usage, text: `\`\`\`json\n${JSON.stringify({ verdict: 'blocked', reason })}\n\`\`\`` };
}
