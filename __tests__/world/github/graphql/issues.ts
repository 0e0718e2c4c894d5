import { closingIssues } from '../items.js';
import {
  type Comment,
  canWrite,
  type Issue,
  type Item,
  iso,
  itemUrl,
  type Repo,
  type Text,
  type TimelineEvent,
} from '../state.js';
import { compareRanks, connect } from './connection.js';
import { ranking } from './listings.js';
import { type Args, actor, type Fields, same, time } from './resolver.js';

const isReadable = ({ repo }: Item) => repo.settings.readable;

function association(repo: Repo, login: string): string {
  return canWrite(repo, login) ? 'COLLABORATOR' : 'NONE';
}

export const textFields: Fields<Text> = {
  ...same<Text>('id', 'databaseId', 'body'),
  fullDatabaseId: (text) => String(text.databaseId),
  author: (text) => actor(text.author),
  createdAt: (text) => iso(text.createdAt),
  updatedAt: (text) => iso(text.updatedAt),
  lastEditedAt: (text) => time(text.edits[0]?.editedAt),
  editor: (text) => actor(text.edits[0]?.editor),
  viewerDidAuthor: (text, _, { identity }) => text.author === identity.login,
  userContentEdits: (text, args) =>
    connect(
      text.edits.map(({ editedAt, editor, diff }) => ({
        editedAt: iso(editedAt),
        createdAt: iso(editedAt),
        editor: actor(editor),
        diff,
      })),
      args,
    ),
  reactions: (text, args) =>
    connect(
      text.reactions
        .filter(({ content }) => (args.content ?? content) === content)
        .map(({ content, by }) => ({ content, user: actor(by) })),
      args,
    ),
  reactionGroups: (text, _, { identity }) =>
    ['THUMBS_UP', 'THUMBS_DOWN', 'LAUGH', 'HOORAY', 'CONFUSED', 'HEART', 'ROCKET', 'EYES'].map((content) => ({
      content,
      viewerHasReacted: text.reactions.some((it) => it.content === content && it.by === identity.login),
    })),
};

export const commentFields: Fields<Comment> = {
  ...textFields,
  url: ({ item, databaseId }) => `${itemUrl(item)}#issuecomment-${databaseId}`,
  authorAssociation: ({ item, author }) => association(item.repo, author),
  issue: ({ item }) => item,
  pullRequest: ({ item }) => (item.__typename === 'PullRequest' ? item : null),
  repository: ({ item }) => item.repo,
};

function stateReason(reason: string | null | undefined, { enableDuplicate }: Args): string | null {
  return reason === 'DUPLICATE' && !enableDuplicate ? 'NOT_PLANNED' : (reason ?? null);
}

function presentEvent(event: TimelineEvent) {
  return {
    ...event,
    actor: actor(event.actor),
    createdAt: iso(event.createdAt),
    assignee: actor(event.assignee),
    stateReason: event.stateReason ?? null,
    closer: event.closer ?? null,
  };
}

function timeline(item: Item, args: Args) {
  const types: string[] | undefined = args.itemTypes?.map((type: string) => type.replaceAll('_', ''));
  const since = args.since ? Date.parse(args.since) : 0;
  const all = [...item.events.filter(({ source }) => !source || isReadable(source)), ...item.comments];
  const wanted = all
    .filter(({ __typename, createdAt }) => createdAt >= since && (!types || types.includes(__typename.toUpperCase())))
    .sort((a, b) => a.databaseId - b.databaseId);
  const references = ({ source }: TimelineEvent) => ({
    isCrossRepository: source?.repo !== item.repo,
    willCloseTarget: () =>
      source?.__typename === 'PullRequest' &&
      source.state === 'OPEN' &&
      closingIssues(source).some(({ id }) => id === item.id),
  });
  const nodes = wanted.map((node) => ('actor' in node ? { ...presentEvent(node), ...references(node) } : node));
  // The schema does not promise that `totalCount` obeys the filter, so here it does not.
  return {
    ...connect(nodes, args, ({ databaseId }) => [databaseId, 0]),
    totalCount: all.length,
    filteredCount: wanted.length,
  };
}

export const itemFields: Fields<Item> = {
  ...textFields,
  ...same<Item>('number', 'title', 'state'),
  url: itemUrl,
  repository: ({ repo }) => repo,
  authorAssociation: ({ repo, author }) => association(repo, author),
  closed: ({ state }) => state !== 'OPEN',
  closedAt: ({ closedAt }) => time(closedAt),
  locked: () => false,
  labels: ({ repo, labels }, args) =>
    connect(
      labels.flatMap((name) => repo.labels.get(name.toLowerCase()) ?? []),
      args,
    ),
  assignees: ({ assignees }, args) => connect(assignees.map(actor), args),
  comments: ({ comments }, args) => {
    const rank = ranking(args.orderBy);
    return connect(args.orderBy ? comments.toSorted((a, b) => compareRanks(rank(a), rank(b))) : comments, args, rank);
  },
  timelineItems: timeline,
};

export const issueFields: Fields<Issue> = {
  ...itemFields,
  ...same<Issue>('parent', 'isPinned'),
  stateReason: (issue, args) => stateReason(issue.stateReason, args),
  blockedBy: ({ blockedBy }, args) => connect(blockedBy.filter(isReadable), args),
  subIssues: ({ subIssues }, args) => connect(subIssues, args),
  issueDependenciesSummary: ({ blockedBy }) => ({
    blockedBy: blockedBy.filter(({ state }) => state === 'OPEN').length,
    totalBlockedBy: blockedBy.length,
  }),
  subIssuesSummary: ({ subIssues }) => ({
    total: subIssues.length,
    completed: subIssues.filter(({ state }) => state === 'CLOSED').length,
  }),
  closedByPullRequestsReferences: (issue, args) => {
    const pulls = issue.events
      .flatMap(({ source }) => (source?.__typename === 'PullRequest' && isReadable(source) ? [source] : []))
      .filter(
        (pull) =>
          (args.includeClosedPrs || pull.state === 'OPEN') && closingIssues(pull).some(({ id }) => id === issue.id),
      );
    return connect(pulls, args);
  },
};
