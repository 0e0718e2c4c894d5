import { changes, diverge } from '../github/git.js';
import type { Repository } from '../github/repository.js';
import type { AgentRun } from './state.js';

export const CURSOR_BOT = 'cursor[bot]';
const by = CURSOR_BOT;

/** Does a run's work on GitHub: the merge, the push and the pull request. */
export function deliver(github: Repository, run: AgentRun, usualBase: string): void {
  const { agent, behaviour } = run;
  const own = agent.workOnCurrentBranch ? agent.startingRef : `cursor/${agent.name}-${agent.id.slice(-4)}`;
  const base = github.pullFor(own)?.base ?? usualBase;
  const branch = behaviour.pushesToBase ? base : own;
  const before = github.branches.get(branch);
  if (behaviour.mergesBase && before) github.mergeBaseInto(branch, { by, base });
  const files = behaviour.files ?? usualFiles(github, run, branch, base);
  const from = github.branches.has(agent.startingRef) ? agent.startingRef : base;
  if (Object.keys(files).length > 0) github.push(branch, { files, by, from, message: `Work on ${run.name}` });
  if (github.branches.get(branch) !== before) agent.branch = branch;
  if (agent.branch === own || agent.workOnCurrentBranch) openPull(github, run, own, base);
}

function usualFiles(github: Repository, run: AgentRun, branch: string, base: string): Record<string, string> {
  if (run.byPerson || !['implement', 'fix'].includes(run.stage)) return {};
  const path = `src/issue-${run.item}.ts`;
  const line = `// ${run.id}\n`;
  if (run.stage === 'implement') return { [path]: `export const issue = ${run.item};\n${line}` };
  const head = github.branches.get(branch) ?? github.commitAt(base);
  const changed = changes(github.commitAt(base), head).filter(({ status }) => status !== 'removed');
  const broken = changed.filter(({ path }) => head.tree[path].includes('BROKEN'));
  if (broken.length > 0) {
    return Object.fromEntries(broken.map(({ path }) => [path, head.tree[path].replaceAll('BROKEN', '')]));
  }
  const touched = changed[0]?.path ?? path;
  return { [touched]: `${head.tree[touched] ?? ''}${line}` };
}

function openPull(github: Repository, { item, behaviour: { pull } }: AgentRun, head: string, base: string): void {
  const commit = github.branches.get(head);
  if (pull === 'none' || !commit || github.pullFor(head)) return;
  if (diverge(github.commitAt(base), commit).ahead.length === 0) return;
  github.openPull({
    head,
    base: pull === 'wrong-base' ? otherBase(github, base) : base,
    title: `Implement issue ${item}`,
    body: pull === 'no-closing-line' ? 'Implements the change.' : `Implements the change.\n\nCloses #${item}`,
    draft: pull === 'draft',
    by,
  });
}

function otherBase(github: Repository, base: string): string {
  const other = base === github.defaultBranch ? 'elsewhere' : github.defaultBranch;
  if (!github.branches.has(other)) github.createBranch(other);
  return other;
}
