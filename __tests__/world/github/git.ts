import { createHash } from 'node:crypto';
import { structuredPatch } from 'diff';
import type { Run, Status } from './run-state.js';
import type { Repo } from './state.js';

/** Path to content. */
export type Tree = Record<string, string>;

export interface Commit {
  __typename: 'Commit';
  repo: Repo;
  oid: string;
  /** Higher than that of any ancestor. */
  serial: number;
  parents: Commit[];
  tree: Tree;
  author: string;
  message: string;
  committedAt: number;
  runs: Run[];
  statuses: Status[];
}

export interface Change {
  path: string;
  previousPath?: string;
  status: 'added' | 'removed' | 'modified' | 'renamed';
  additions: number;
  deletions: number;
  patch?: string;
}

export function sha(text: string): string {
  return createHash('sha1').update(text).digest('hex');
}

/** The commits that only one side has, oldest first, and the newest that both have. */
export function diverge(base: Commit, head: Commit): { ahead: Commit[]; behind: Commit[]; mergeBase: Commit } {
  const [BASE, HEAD, BOTH] = [1, 2, 3];
  const frontier = new Map([[base, BASE]]);
  const reach = (commit: Commit, side: number) => frontier.set(commit, (frontier.get(commit) ?? 0) | side);
  const newest = () => [...frontier].reduce((a, b) => (a[0].serial > b[0].serial ? a : b));
  reach(head, HEAD);
  const ahead: Commit[] = [];
  const behind: Commit[] = [];
  let mergeBase: Commit | undefined;
  while ([...frontier.values()].some((side) => side !== BOTH)) {
    const [commit, side] = newest();
    frontier.delete(commit);
    if (side === BOTH) mergeBase ??= commit;
    else (side === HEAD ? ahead : behind).push(commit);
    for (const parent of commit.parents) reach(parent, side);
  }
  return { ahead: ahead.reverse(), behind: behind.reverse(), mergeBase: mergeBase ?? newest()[0] };
}

/** A file that both sides changed, differently, is a conflict; the tree then has the head's version. */
export function mergeTrees(base: Commit, head: Commit): { tree: Tree; conflicts: string[] } {
  const origin = diverge(base, head).mergeBase.tree;
  const tree: Tree = {};
  const conflicts: string[] = [];
  for (const path of Object.keys({ ...base.tree, ...head.tree })) {
    const [was, theirs, ours] = [origin[path], base.tree[path], head.tree[path]];
    if (ours !== was && theirs !== was && ours !== theirs) conflicts.push(path);
    const content = ours === was ? theirs : ours;
    if (content !== undefined) tree[path] = content;
  }
  return { tree, conflicts };
}

/** What the head changed since it left the base. A file that moves with its content unchanged is a rename. */
export function changes(base: Commit, head: Commit): Change[] {
  const [before, after] = [diverge(base, head).mergeBase.tree, head.tree];
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  const removed = paths.filter((path) => after[path] === undefined);
  const result: Change[] = [];
  for (const path of paths.filter((path) => after[path] !== undefined)) {
    const isNew = before[path] === undefined;
    const origin = isNew ? removed.findIndex((old) => before[old] === after[path]) : -1;
    if (origin < 0) result.push({ path, status: isNew ? 'added' : 'modified', ...patch(before[path], after[path]) });
    else
      result.push({ path, status: 'renamed', previousPath: removed.splice(origin, 1)[0], additions: 0, deletions: 0 });
  }
  for (const path of removed) result.push({ path, status: 'removed', ...patch(before[path], '') });
  return result.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function patch(before = '', after = ''): Pick<Change, 'additions' | 'deletions' | 'patch'> {
  if (`${before}${after}`.includes('\0')) return { additions: 0, deletions: 0 };
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 3 });
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
  const lines = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  const count = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  return { additions: count('+'), deletions: count('-'), patch: lines.join('\n') || undefined };
}

export function relation(ahead: number, behind: number): 'diverged' | 'ahead' | 'behind' | 'identical' {
  if (ahead > 0) return behind > 0 ? 'diverged' : 'ahead';
  return behind > 0 ? 'behind' : 'identical';
}
