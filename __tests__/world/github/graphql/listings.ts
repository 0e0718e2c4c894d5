import { refuseUnknown, staleAt } from '../call.js';
import { asOf } from '../history.js';
import type { Item, Repo } from '../state.js';
import { compareRanks, connect, type Rank } from './connection.js';
import type { Args, Context } from './resolver.js';

/** Filtered and sorted lists, kept until the repository changes, so that a page costs only its own length. */
const memos = new WeakMap<Repo, { version: number; lists: Map<string, Item[]> }>();

export function branchName(head: string): string {
  return head.slice(head.indexOf(':') + 1);
}

export function ranking(orderBy: Args | null | undefined) {
  const { field = 'CREATED_AT', direction = 'ASC' } = orderBy ?? {};
  if (field !== 'CREATED_AT' && field !== 'UPDATED_AT') throw new Error(`The world does not order by ${field}.`);
  const sign = direction === 'ASC' ? 1 : -1;
  return (node: Pick<Item, 'createdAt' | 'updatedAt' | 'databaseId'>): Rank => [
    sign * (field === 'CREATED_AT' ? node.createdAt : node.updatedAt),
    sign * node.databaseId,
  ];
}

function filter({ filterBy, headRefName, baseRefName, ...args }: Args): (item: Item) => boolean {
  const { since, assignee, mentioned, createdBy, ...rest } = filterBy ?? {};
  refuseUnknown('filterBy', rest, ['labels', 'states', 'viewerSubscribed']);
  const states = rest.states ?? args.states;
  const labels: string[] | undefined = (rest.labels ?? args.labels)?.map((name: string) => name.toLowerCase());
  const earliest = since ? Date.parse(since) : 0;
  const mention = mentioned && new RegExp(`(?<!\\w)@${mentioned.replace(/[^\w-]/g, '\\$&')}(?![\\w-])`, 'i');
  return (item) =>
    (!states || states.includes(item.state)) &&
    item.updatedAt >= earliest &&
    (!labels || item.labels.some((name) => labels.includes(name.toLowerCase()))) &&
    (!createdBy || item.author === createdBy) &&
    (!assignee || item.assignees.some((login) => assignee === '*' || login.toLowerCase() === assignee.toLowerCase())) &&
    (!mention || [item, ...item.comments].some(({ body }) => mention.test(body))) &&
    (item.__typename === 'Issue' ||
      ((headRefName ?? branchName(item.head)) === branchName(item.head) && (baseRefName ?? item.base) === item.base));
}

export function listing(repo: Repo, type: Item['__typename'], args: Args, context: Context) {
  const { first, last, after, before, ...selection } = args;
  const time = staleAt(context);
  const rank = ranking(args.orderBy);
  const known = memos.get(repo);
  const memo =
    known?.version === repo.version && known.lists.size < 50 ? known : { version: repo.version, lists: new Map() };
  memos.set(repo, memo);
  const key = JSON.stringify([type, time, selection]);
  if (!memo.lists.has(key)) {
    let items: Item[] = type === 'Issue' ? [...repo.items.values()].filter((it) => it.__typename === type) : repo.pulls;
    if (time !== undefined) items = asOf(items, time).map((it) => ({ ...it, comments: asOf(it.comments, time) }));
    memo.lists.set(
      key,
      items.filter(filter(selection)).sort((a, b) => compareRanks(rank(a), rank(b))),
    );
  }
  return connect<Item>(memo.lists.get(key), { first, last, after, before }, rank);
}
