import { z } from 'zod';
import type { IssueState } from '../model/issue.js';

/** Not `state`, which has another type on an issue and so cannot be selected beside it. */
export const PULL_STATE = 'merged closed';
export const pullStateFields = { merged: z.boolean(), closed: z.boolean() };

export function pullState({ merged, closed }: { merged: boolean; closed: boolean }): IssueState {
  return merged ? 'completed' : closed ? 'dropped' : 'open';
}
