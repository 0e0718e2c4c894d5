import { refuseUnknown, staleAt } from '../call.js';
import { changes, diverge, relation } from '../git.js';
import { asOf } from '../history.js';
import { pull } from '../items.js';
import { createLabel } from '../labels.js';
import { found, Refusal } from '../refusal.js';
import { commitAt } from '../runs.js';
import { type Comment, isBot, webUrl } from '../state.js';
import { paginate, type RestCall, type Route } from './route.js';
import { apiUrl, commit, diffEntry, issueComment, type Schemas, user } from './shapes.js';

const LEGACY_ROLES = { admin: 'admin', maintain: 'write', write: 'write', triage: 'read', read: 'read', none: 'none' };

/** A login that is not among the people is a 404. Everyone can read a public repository. */
function permission(call: RestCall, login: string) {
  const own = isBot(login) ? 'none' : found(call.site.people.get(login.toLowerCase()), `a user ${login}`);
  const role = own === 'none' && !call.repo.settings.isPrivate ? 'read' : own;
  const body: Schemas['repository-collaborator-permission'] = {
    permission: LEGACY_ROLES[role],
    role_name: role,
    user: { ...user(call, login), role_name: role },
  };
  return { status: 200, body };
}

function comments(call: RestCall) {
  const query = Object.fromEntries(call.request.query);
  refuseUnknown('issues/comments', query, ['since', 'sort', 'direction', 'per_page', 'page']);
  const time = staleAt(call);
  const all = [...call.repo.comments.values()];
  const since = query.since ? Date.parse(query.since) : 0;
  if (Number.isNaN(since)) throw new Refusal('The since parameter needs to be in ISO 8601 format');
  const key = (it: Comment) => (query.sort === 'updated' ? it.updatedAt : it.createdAt);
  const wanted = (time === undefined ? all : asOf(all, time))
    .filter((it) => it.updatedAt >= since)
    .sort((a, b) => key(a) - key(b));
  // `direction` is ignored without `sort`.
  if (query.sort && query.direction === 'desc') wanted.reverse();
  return paginate(call, wanted, (page) => page.map((it) => issueComment(call, it)));
}

function addLabel(call: RestCall) {
  const { name, ...details } = call.request.body;
  if (call.repo.labels.has(name.toLowerCase())) {
    const errors = [{ resource: 'Label', code: 'already_exists', field: 'name' }];
    const body: Schemas['validation-error'] = { message: 'Validation Failed', documentation_url: '', errors };
    return { status: 422, body };
  }
  const { id, databaseId, color, description } = createLabel(call.repo, name, details);
  const url = apiUrl(call, `/labels/${encodeURIComponent(name)}`);
  const body: Schemas['label'] = { id: databaseId, node_id: id, url, name, color, description, default: false };
  return { status: 201, body };
}

function pullFiles(call: RestCall, number: string) {
  const { baseCommit, headCommit } = pull(call.repo, Number(number));
  const files = changes(baseCommit, headCommit).slice(0, 3000);
  return paginate(call, files, (page) => page.map((change) => diffEntry(call, headCommit, change)));
}

function compare(call: RestCall, baseName: string, headName: string) {
  const [base, head] = [commitAt(call.repo, baseName), commitAt(call.repo, headName)];
  const { ahead, behind, mergeBase } = diverge(base, head);
  const path = `/compare/${baseName}...${headName}`;
  const page = webUrl(call.repo, path);
  const body: Schemas['commit-comparison'] = {
    ...{
      url: apiUrl(call, path),
      html_url: page,
      permalink_url: page,
      diff_url: `${page}.diff`,
      patch_url: `${page}.patch`,
    },
    ...{ ahead_by: ahead.length, behind_by: behind.length, total_commits: ahead.length },
    status: relation(ahead.length, behind.length),
    base_commit: commit(call, base),
    merge_base_commit: commit(call, mergeBase),
    commits: ahead.slice(-250).map((it) => commit(call, it)),
    files: changes(base, head)
      .slice(0, 300)
      .map((change) => diffEntry(call, head, change)),
  };
  return { status: 200, body };
}

export const repoRoutes: Route[] = [
  [/^GET \/collaborators\/([^/]+)\/permission$/, 'metadata', permission],
  [/^GET \/issues\/comments$/, 'issues', comments],
  [/^POST \/labels$/, 'issues', addLabel],
  [/^GET \/pulls\/(\d+)\/files$/, 'pull-requests', pullFiles],
  [/^GET \/compare\/(.+)\.\.\.(.+)$/, 'contents', compare],
];
