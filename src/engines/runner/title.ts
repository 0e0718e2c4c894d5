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

export function isBranchOf({ name }: Title, branch: string): boolean {
  const own = branchFor(/^pool-i(\d+)-/.exec(name)?.[1] ?? '');
  return branch === own || branch.startsWith(`${own}-`);
}
