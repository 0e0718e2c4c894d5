import type { components } from '@octokit/openapi-types';
import { type Change, type Commit, sha } from '../git.js';
import type { Run } from '../run-state.js';
import { ACTIONS_BOT, type Comment, canWrite, isBot, iso, itemUrl, webUrl } from '../state.js';
import { WORKFLOWS } from '../workflows.js';
import type { RestCall } from './route.js';

/** GitHub's OpenAPI types, which `tsc -p __tests__/world` holds every reply to. */
export type Schemas = components['schemas'];

export function apiUrl({ server, repo }: RestCall, path = ''): string {
  return `${server.url}/repos/${repo.nameWithOwner}${path}`;
}

function links<const Name extends string>(base: string, names: Name[]) {
  return Object.fromEntries(names.map((name) => [`${name}_url`, `${base}/${name}`])) as Record<`${Name}_url`, string>;
}

export function numericId(name: string): number {
  return Number.parseInt(sha(name).slice(0, 7), 16);
}

export function user({ server }: RestCall, login: string) {
  const url = `${server.url}/users/${login}`;
  const id = login === ACTIONS_BOT ? 41898282 : numericId(login);
  return {
    ...{
      login,
      id,
      node_id: `U_${id}`,
      url,
      html_url: `https://github.com/${login}`,
      gravatar_id: '',
      site_admin: false,
    },
    ...links(url, ['avatar', 'followers', 'following', 'gists', 'starred', 'subscriptions', 'organizations', 'repos']),
    ...links(url, ['events', 'received_events']),
    type: isBot(login) ? 'Bot' : 'User',
  } satisfies Schemas['simple-user'];
}

export function issueComment(call: RestCall, comment: Comment): Schemas['issue-comment'] {
  return {
    id: comment.databaseId,
    node_id: comment.id,
    url: apiUrl(call, `/issues/comments/${comment.databaseId}`),
    html_url: `${itemUrl(comment.item)}#issuecomment-${comment.databaseId}`,
    issue_url: apiUrl(call, `/issues/${comment.item.number}`),
    body: comment.body,
    user: comment.author === 'ghost' ? null : user(call, comment.author),
    author_association: canWrite(call.repo, comment.author) ? 'COLLABORATOR' : 'NONE',
    created_at: iso(comment.createdAt),
    updated_at: iso(comment.updatedAt),
  };
}

export function diffEntry(call: RestCall, head: Commit, change: Change): Schemas['diff-entry'] {
  const { path, previousPath, status, additions, deletions, patch } = change;
  return {
    ...{ filename: path, previous_filename: previousPath, status, additions, deletions, patch },
    sha: sha(head.tree[path] ?? ''),
    changes: additions + deletions,
    blob_url: webUrl(call.repo, `/blob/${head.oid}/${path}`),
    raw_url: webUrl(call.repo, `/raw/${head.oid}/${path}`),
    contents_url: apiUrl(call, `/contents/${path}?ref=${head.oid}`),
  };
}

export function commit(call: RestCall, { oid, parents, message, author, committedAt }: Commit): Schemas['commit'] {
  const url = apiUrl(call, `/commits/${oid}`);
  const signature = { name: author, date: iso(committedAt) };
  const account = author.includes('@') ? null : user(call, author);
  return {
    ...{
      url,
      sha: oid,
      node_id: `C_${oid}`,
      html_url: webUrl(call.repo, `/commit/${oid}`),
      ...links(url, ['comments']),
    },
    commit: { url, message, author: signature, committer: signature, comment_count: 0, tree: { sha: sha(oid), url } },
    author: account,
    committer: account,
    parents: parents.map((parent) => ({ sha: parent.oid, url: apiUrl(call, `/commits/${parent.oid}`) })),
  };
}

function repository(call: RestCall): Schemas['minimal-repository'] {
  const { id, nameWithOwner, settings } = call.repo;
  const [owner = '', name = ''] = nameWithOwner.split('/');
  const url = apiUrl(call);
  return {
    ...{ id: numericId(id), node_id: id, name, full_name: nameWithOwner, owner: user(call, owner), url },
    ...{ private: settings.isPrivate, html_url: webUrl(call.repo), description: null, fork: false },
    ...links(url, ['archive', 'assignees', 'blobs', 'branches', 'collaborators', 'comments', 'commits', 'compare']),
    ...links(url, ['contents', 'contributors', 'deployments', 'downloads', 'events', 'forks', 'git_commits']),
    ...links(url, ['git_refs', 'git_tags', 'issue_comment', 'issue_events', 'issues', 'keys', 'labels', 'languages']),
    ...links(url, ['merges', 'milestones', 'notifications', 'pulls', 'releases', 'stargazers', 'statuses']),
    ...links(url, ['subscribers', 'subscription', 'tags', 'teams', 'trees', 'hooks']),
  };
}

export function workflowRun(call: RestCall, run: Run): Schemas['workflow-run'] {
  const url = apiUrl(call, `/actions/runs/${run.id}`);
  const home = repository(call);
  return {
    ...{ id: run.id, node_id: `WFR_${run.id}`, name: run.name, display_title: run.title, event: run.event, url },
    ...{ head_branch: run.ref, head_sha: run.commit.oid, head_commit: null, pull_requests: [] },
    ...{ path: WORKFLOWS + run.file, workflow_id: numericId(run.file), check_suite_id: run.id },
    ...{ run_number: run.id % 1_000_000, run_attempt: run.attempt, repository: home, head_repository: home },
    ...{ created_at: iso(run.createdAt), updated_at: iso(run.updatedAt), run_started_at: iso(run.createdAt) },
    ...links(url, ['jobs', 'logs', 'check_suite', 'artifacts', 'cancel', 'rerun', 'workflow']),
    status: run.status.toLowerCase(),
    conclusion: run.conclusion?.toLowerCase() ?? null,
    html_url: webUrl(call.repo, `/actions/runs/${run.id}`),
    actor: user(call, run.actor),
    triggering_actor: user(call, run.actor),
  };
}
