import type { Job } from './job.js';

/** GitHub shows no run's inputs, so a worker run's title is all that tells whose it is. */
export type Title = Pick<Job, 'name' | 'key' | 'afterRunId'> & { engine: string };

export function titleOf({ name, engine, key, afterRunId }: Title): string {
  return `${name} on ${engine}${afterRunId ? ` after ${afterRunId}` : ''} ${key}`;
}

export function readTitle(title: string): Title | undefined {
  const [, name, engine, afterRunId, key] = /^(\S+) on (\w+)(?: after (\d+))? (\S+)$/.exec(title) ?? [];
  return name && engine && key ? { name, engine, afterRunId, key } : undefined;
}

/** The branch on which a worker begins an item's work. */
export function branchFor(item: number | string): string {
  return `auto/issue-${item}`;
}

/** That one, and the one that a run takes when an earlier round has used it. */
export function branchesFor(item: number | string, runId: number): [usual: string, own: string] {
  return [branchFor(item), `${branchFor(item)}-${runId}`];
}

export function itemOf({ name }: Title): string {
  return /^pool-i(\d+)-/.exec(name)?.[1] ?? '';
}

export function isBranchOf(title: Title, branch: string): boolean {
  const own = branchFor(itemOf(title));
  return branch === own || branch.startsWith(`${own}-`);
}
