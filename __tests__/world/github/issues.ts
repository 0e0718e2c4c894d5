import { deleteComment } from './comments.js';
import {
  checkText,
  issue,
  item,
  logEvent,
  newConversation,
  register,
  revise,
  reviseQuietly,
  rewrite,
} from './items.js';
import { label } from './labels.js';
import { Refusal } from './refusal.js';
import { type By, type CloseReason, type Issue, MAINTAINER, type Pull, type Repo, stamp } from './state.js';

export interface NewIssue extends By {
  title?: string;
  body?: string;
  labels?: string[];
  /** The author by default, as with an issue form. */
  labelledBy?: string;
  assignees?: string[];
  closed?: CloseReason;
}

export function createIssue(repo: Repo, options: NewIssue = {}): Issue {
  const { title = `Issue ${repo.lastNumber + 1}`, body = '', by = MAINTAINER, labelledBy = by } = options;
  if (!repo.settings.hasIssues) throw new Refusal('Issues has been disabled in this repository.');
  const links = { blockedBy: [], subIssues: [], parent: null };
  const created: Issue = {
    __typename: 'Issue',
    ...newConversation(repo, 'I', by, title, body),
    ...links,
    stateReason: null,
    isPinned: false,
  };
  register(created);
  label(repo, created.number, options.labels ?? [], { by: labelledBy });
  for (const login of options.assignees ?? []) assign(repo, created.number, login, { by });
  if (options.closed) closeIssue(repo, created.number, { reason: options.closed, by });
  return created;
}

/** Changes the title or the body of an issue or a pull request. */
export function edit(
  repo: Repo,
  number: number,
  { title, body, by = MAINTAINER }: By & { title?: string; body?: string },
): void {
  const target = item(repo, number);
  checkText({ title, body });
  if (body !== undefined) rewrite(target, body, by);
  if (title === undefined || title === target.title) return;
  logEvent(target, 'RenamedTitleEvent', by, { previousTitle: target.title, currentTitle: title });
  revise(target, { title });
}

export function assign(repo: Repo, number: number, assignee: string, { by = MAINTAINER }: By = {}): void {
  const target = item(repo, number);
  if (target.assignees.includes(assignee)) return;
  revise(target, { assignees: [...target.assignees, assignee] });
  logEvent(target, 'AssignedEvent', by, { assignee });
}

export function unassign(repo: Repo, number: number, assignee: string, { by = MAINTAINER }: By = {}): void {
  const target = item(repo, number);
  revise(target, { assignees: target.assignees.filter((login) => login !== assignee) });
  logEvent(target, 'UnassignedEvent', by, { assignee });
}

export function closeIssue(
  repo: Repo,
  number: number,
  options: By & { reason?: CloseReason; closer?: Pull } = {},
): void {
  const { reason: stateReason = 'COMPLETED', by = MAINTAINER, closer } = options;
  const target = issue(repo, number);
  if (target.state === 'CLOSED') return;
  revise(target, { state: 'CLOSED', stateReason, closedAt: stamp(repo) });
  logEvent(target, 'ClosedEvent', by, { stateReason, closer });
}

export function reopenIssue(repo: Repo, number: number, { by = MAINTAINER }: By = {}): void {
  const target = issue(repo, number);
  if (target.state === 'OPEN') return;
  revise(target, { state: 'OPEN', stateReason: 'REOPENED', closedAt: null });
  logEvent(target, 'ReopenedEvent', by);
}

export function deleteIssue(repo: Repo, number: number): void {
  const target = issue(repo, number);
  for (const comment of target.comments) deleteComment(repo, comment);
  repo.items.delete(number);
  repo.site.nodes.delete(target.id);
  repo.version++;
  for (const other of repo.items.values()) {
    if (other.__typename !== 'Issue') continue;
    if (other.parent === target) reviseQuietly(other, { parent: null });
    for (const list of ['blockedBy', 'subIssues'] as const) {
      if (other[list].includes(target)) reviseQuietly(other, { [list]: other[list].filter((it) => it !== target) });
    }
  }
}

/** Its text moves, and its old number resolves to nothing. */
export function transferIssue(repo: Repo, number: number, to: Repo): Issue {
  const { title, body, author } = issue(repo, number);
  deleteIssue(repo, number);
  return createIssue(to, { title, body, by: author });
}

/** Whether a link moves `updatedAt` is not known, so here it does not. */
export function addBlockedBy(repo: Repo, number: number, blocker: number | Issue): void {
  const target = issue(repo, number);
  reviseQuietly(target, {
    blockedBy: [...target.blockedBy, typeof blocker === 'number' ? issue(repo, blocker) : blocker],
  });
}

export function removeBlockedBy(repo: Repo, number: number, blocker: number): void {
  const target = issue(repo, number);
  reviseQuietly(target, { blockedBy: target.blockedBy.filter((other) => other.number !== blocker) });
}

export function addSubIssue(repo: Repo, parentNumber: number, childNumber: number): void {
  const [parent, child] = [issue(repo, parentNumber), issue(repo, childNumber)];
  if (child.parent)
    throw new Refusal('Issue may not contain duplicate sub-issues and Sub issue may only have one parent');
  reviseQuietly(parent, { subIssues: [...parent.subIssues, child] });
  reviseQuietly(child, { parent });
}
