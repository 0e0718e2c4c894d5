import type { Behaviour } from './behaviour.js';

export interface ModelSelection {
  id: string;
  params: { id: string; value: string }[];
}

export interface Agent {
  id: string;
  name: string;
  /** From a name such as `pool-i7-implement-1`; 0 and empty for any other. */
  item: number;
  stage: string;
  model: ModelSelection;
  repoUrl: string;
  startingRef: string;
  workOnCurrentBranch: boolean;
  autoCreatePR: boolean;
  skipReviewerRequest: boolean;
  /** Where it has pushed, once it has. */
  branch?: string;
  archived: boolean;
  deleted: boolean;
  createdAt: number;
  runs: AgentRun[];
}

export interface AgentRun {
  id: string;
  agent: Agent;
  name: string;
  item: number;
  stage: string;
  prompt: string;
  /** With the parameters that the request left out filled in. */
  model: ModelSelection;
  followUp: boolean;
  byPerson: boolean;
  behaviour: Behaviour;
  status: 'CREATING' | 'RUNNING' | 'FINISHED' | 'ERROR' | 'CANCELLED' | 'EXPIRED';
  result?: string;
  createdAt: number;
  endedAt?: number;
  /** What it has truly cost so far, whatever the usage endpoint shows. */
  readonly usd: number;
}

export function isLive(run: AgentRun): boolean {
  return run.endedAt === undefined;
}

export function parseTask(name: string): { name: string; item: number; stage: string } | undefined {
  const [, item, stage] = /^pool-i(\d+)-([a-z-]+)-\d+$/.exec(name) ?? [];
  return stage ? { name, item: Number(item), stage } : undefined;
}

/** A request that Cursor would turn down. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly headers?: Record<string, string>,
  ) {
    super(message);
  }
}
