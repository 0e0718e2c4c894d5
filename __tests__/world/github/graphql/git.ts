import { refuseUnknown } from '../call.js';
import { type Commit, diverge, relation, sha, type Tree } from '../git.js';
import { found } from '../refusal.js';
import { findCommit } from '../runs.js';
import { iso, type Repo, type Rules, webUrl } from '../state.js';
import { checkSuites, rollup } from './checks.js';
import { connect } from './connection.js';
import { branchName } from './listings.js';
import { type Fields, same } from './resolver.js';

const BLOB_TEXT_LIMIT = 512 * 1024;

interface Ref {
  repo: Repo;
  branch: string;
  target: Commit;
}

export function ref(repo: Repo, name: string): Ref | null {
  const branch = name.replace(/^(refs\/)?heads\//, '');
  const target = repo.branches.get(branch);
  return target ? { repo, branch, target } : null;
}

export function decodeRefId(id: string): { repoId: string; branch: string } {
  const [repoId = '', branch = ''] = Buffer.from(id.replace('REF_', ''), 'base64url').toString().split(' ');
  return { repoId, branch };
}

function rulesetRules(rules: Rules) {
  const checks = {
    __typename: 'RequiredStatusChecksParameters',
    requiredStatusChecks: rules.requiredChecks.map((context) => ({ context, integrationId: null })),
    strictRequiredStatusChecksPolicy: rules.strict,
  };
  const pulls = {
    __typename: 'PullRequestParameters',
    requiredApprovingReviewCount: rules.approvals,
    requiredReviewThreadResolution: rules.conversationResolution,
    allowedMergeMethods: rules.mergeMethods,
    requireCodeOwnerReview: false,
    requireLastPushApproval: false,
    dismissStaleReviewsOnPush: false,
  };
  return [
    { type: 'PULL_REQUEST', parameters: pulls },
    (rules.requiredChecks.length > 0 || rules.strict) && { type: 'REQUIRED_STATUS_CHECKS', parameters: checks },
    rules.linearHistory && { type: 'REQUIRED_LINEAR_HISTORY', parameters: null },
    rules.mergeQueue && { type: 'MERGE_QUEUE', parameters: { __typename: 'MergeQueueParameters' } },
  ].filter(Boolean);
}

export const refFields: Fields<Ref> = {
  id: ({ repo, branch }) => `REF_${Buffer.from(`${repo.id} ${branch}`).toString('base64url')}`,
  name: ({ branch }) => branchName(branch),
  prefix: () => 'refs/heads/',
  target: ({ target }) => target,
  refUpdateRule: ({ repo, branch }) => {
    const rules = repo.rules.get(branch);
    if (rules?.kind !== 'classic') return null;
    return {
      requiredStatusCheckContexts: rules.requiredChecks,
      requiredApprovingReviewCount: rules.approvals,
      requiresConversationResolution: rules.conversationResolution,
      requiresLinearHistory: rules.linearHistory,
      requiresCodeOwnerReviews: false,
    };
  },
  rules: ({ repo, branch }, args) => {
    const rules = repo.rules.get(branch);
    return connect(rules?.kind === 'ruleset' ? rulesetRules(rules) : [], args);
  },
  compare: ({ repo, target }, { headRef }) => {
    const head = found(findCommit(repo, headRef), `a head ref '${headRef}'`);
    const { ahead, behind } = diverge(target, head);
    const status = relation(ahead.length, behind.length).toUpperCase();
    const commits = (args: object) => connect(ahead, args);
    return { aheadBy: ahead.length, behindBy: behind.length, status, commits, baseTarget: target, headTarget: head };
  },
};

/** A bot's commits name it as a user, with `[bot]`; an author that is an address matches no account. */
function gitActor(login: string, at: number) {
  const user = login.includes('@') ? null : { login };
  return { name: login.split('@')[0], email: user ? `${login}@users.noreply.github.com` : login, date: iso(at), user };
}

export const commitFields: Fields<Commit> = {
  ...same<Commit>('oid', 'message'),
  id: ({ oid }) => `C_${oid}`,
  abbreviatedOid: ({ oid }) => oid.slice(0, 7),
  messageHeadline: ({ message }) => message.split('\n')[0],
  url: ({ repo, oid }) => webUrl(repo, `/commit/${oid}`),
  committedDate: ({ committedAt }) => iso(committedAt),
  authoredDate: ({ committedAt }) => iso(committedAt),
  author: ({ author, committedAt }) => gitActor(author, committedAt),
  committer: ({ author, committedAt }) => gitActor(author, committedAt),
  parents: ({ parents }, args) => connect(parents, args),
  history: (commit, args) => {
    refuseUnknown('history', args, ['first', 'after']);
    const ancestors = new Set([commit]);
    for (const { parents } of ancestors) for (const parent of parents) ancestors.add(parent);
    return connect(
      [...ancestors].sort((a, b) => b.serial - a.serial),
      args,
      ({ serial }) => [-serial, 0],
    );
  },
  statusCheckRollup: (commit, _, context) => rollup(commit, context),
  checkSuites,
};

function treeObject(tree: Tree, path: string): object | null {
  const text = tree[path];
  if (text !== undefined) {
    const [isBinary, byteSize] = [text.includes('\0'), Buffer.byteLength(text)];
    const shown = isBinary ? null : text.slice(0, BLOB_TEXT_LIMIT);
    return {
      __typename: 'Blob',
      oid: () => sha(text),
      text: shown,
      isBinary,
      byteSize,
      isTruncated: text.length > BLOB_TEXT_LIMIT,
    };
  }
  const folder = path === '' ? '' : `${path}/`;
  const inside = Object.keys(tree).filter((it) => it.startsWith(folder));
  const entries = [...new Set(inside.map((it) => it.slice(folder.length).split('/')[0]))].sort().map((name) => ({
    name,
    path: folder + name,
    type: folder + name in tree ? 'blob' : 'tree',
    object: () => treeObject(tree, folder + name),
  }));
  return inside.length > 0
    ? { __typename: 'Tree', oid: () => sha(JSON.stringify(inside.map((it) => [it, tree[it]]))), entries }
    : null;
}

/** `ref` or `ref:path`. What does not exist is null, with no error. */
export function gitObject(repo: Repo, expression: string): object | null {
  const [name = '', ...path] = expression.split(':');
  const commit = findCommit(repo, name);
  if (!commit || path.length === 0) return commit ?? null;
  return treeObject(commit.tree, path.join(':').replace(/\/$/, ''));
}
