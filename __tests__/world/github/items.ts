import { remember } from './history.js';
import { found, Refusal } from './refusal.js';
import {
  type Comment,
  type Issue,
  type Item,
  newId,
  type Pull,
  type Repo,
  stamp,
  type Text,
  type TimelineEvent,
} from './state.js';

const BODY_LIMIT = 65_536;
const TITLE_LIMIT = 256;
const REFERENCE = String.raw`(?:https://github\.com/([\w.-]+/[\w.-]+)/(?:issues|pull)/|(?<![\w./-])([\w.-]+/[\w.-]+)?#)(\d+)\b`;
const MENTION = new RegExp(REFERENCE, 'g');
const CLOSING = new RegExp(String.raw`\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+${REFERENCE}`, 'gi');

export function item(repo: Repo, number: number): Item {
  return found(repo.items.get(number), `an issue or pull request with the number of ${number}`);
}

export function issue(repo: Repo, number: number): Issue {
  const match = repo.items.get(number);
  return found(match?.__typename === 'Issue' ? match : undefined, `an Issue with the number of ${number}`);
}

export function pull(repo: Repo, number: number): Pull {
  const match = repo.items.get(number);
  return found(match?.__typename === 'PullRequest' ? match : undefined, `a PullRequest with the number of ${number}`);
}

export function checkText({ title, body }: { title?: string; body?: string }): void {
  if (title?.trim() === '') throw new Refusal("Title can't be blank");
  if (title && [...title].length > TITLE_LIMIT)
    throw new Refusal(`Title is too long (maximum is ${TITLE_LIMIT} characters)`);
  if (body && body.length > BODY_LIMIT && [...body].length > BODY_LIMIT) {
    throw new Refusal(`Body is too long (maximum is ${BODY_LIMIT} characters)`);
  }
}

export function newText(repo: Repo, prefix: string, author: string, body: string): Text {
  checkText({ body });
  const [createdAt, bornAt] = [stamp(repo), repo.site.clock.now()];
  return {
    ...newId(repo, prefix),
    author,
    body,
    createdAt,
    updatedAt: createdAt,
    edits: [],
    reactions: [],
    bornAt,
    past: [],
  };
}

export function newConversation(repo: Repo, prefix: string, author: string, title: string, body: string) {
  checkText({ title });
  const text = newText(repo, prefix, author, body);
  const lists = { labels: [], assignees: [], comments: [], events: [] };
  return { ...text, ...lists, repo, title, number: ++repo.lastNumber, state: 'OPEN' as const, closedAt: null };
}

export function register(added: Item): void {
  added.repo.items.set(added.number, added);
  added.repo.site.nodes.set(added.id, added);
  added.repo.version++;
  crossReference(added, added.body, added.author);
}

/** A change that leaves `updatedAt` alone. */
export function reviseQuietly<T extends Item | Comment>(entity: T, changes: Partial<T>): void {
  const repo = repoOf(entity);
  remember(entity, repo.site.clock.now());
  Object.assign(entity, changes);
  repo.version++;
}

export function revise<T extends Item | Comment>(entity: T, changes: Partial<T> = {}): void {
  reviseQuietly(entity, { ...changes, updatedAt: stamp(repoOf(entity)) });
}

export function repoOf(entity: Item | Comment): Repo {
  return entity.__typename === 'IssueComment' ? entity.item.repo : entity.repo;
}

export function rewrite(entity: Item | Comment, body: string, editor: string): void {
  checkText({ body });
  if (body === entity.body) return;
  // GitHub lists the original as the oldest edit once there is another.
  const original = { editedAt: entity.createdAt, editor: entity.author, diff: entity.body };
  const earlier = entity.edits.length > 0 ? entity.edits : [original];
  revise(entity, { body, edits: [{ editedAt: stamp(repoOf(entity)), editor, diff: body }, ...earlier] });
  crossReference(entity.__typename === 'IssueComment' ? entity.item : entity, body, editor);
}

export function logEvent(target: Item, type: string, actor: string, details: Partial<TimelineEvent> = {}): void {
  const event = { __typename: type, ...newId(target.repo, 'E'), actor, createdAt: stamp(target.repo), ...details };
  reviseQuietly(target, { events: [...target.events, event] });
}

function referenced(repo: Repo, text: string, pattern: RegExp): Item[] {
  const targets = [...text.matchAll(pattern)].flatMap(([, inUrl, named, number]) => {
    const home = repo.site.repos.get((inUrl ?? named ?? repo.nameWithOwner).toLowerCase());
    return home?.items.get(Number(number)) ?? [];
  });
  return [...new Set(targets)];
}

export function crossReference(source: Item, text: string, actor: string): void {
  for (const target of referenced(source.repo, text, MENTION)) {
    const isNew = target !== source && !target.events.some((event) => event.source === source);
    if (isNew) logEvent(target, 'CrossReferencedEvent', actor, { source });
  }
}

/** Closing keywords work only towards the default branch. */
export function closingIssues({ repo, base, body }: Pull): Issue[] {
  return base === repo.defaultBranch ? referenced(repo, body, CLOSING).filter((it) => it.__typename === 'Issue') : [];
}
