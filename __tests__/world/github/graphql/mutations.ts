import { createBranch, deleteBranch } from '../branches.js';
import { refuseUnknown } from '../call.js';
import { comment, deleteComment, editComment } from '../comments.js';
import { addSubIssue, closeIssue, createIssue, edit, reopenIssue } from '../issues.js';
import { reviseQuietly } from '../items.js';
import { createLabel, label, unlabel } from '../labels.js';
import { enqueuePull, mergePull } from '../merging.js';
import { closePull, markReady, openPull, reopenPull, retarget, reviewText } from '../pulls.js';
import { found, Refusal } from '../refusal.js';
import type { Comment, Item, Label, Repo } from '../state.js';
import { demand, type Scope } from '../tokens.js';
import { decodeRefId, ref } from './git.js';
import type { Args, Context } from './resolver.js';

type Node = Item | Comment | Label | Repo;

const SCOPES: Record<string, Scope> = { Issue: 'issues', PullRequest: 'pull-requests' };

/** Who writes, and the nodes that they name. */
export class Writer {
  readonly by: string;
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
    this.by = context.identity.login;
  }

  need(scope: Scope): void {
    demand(this.#context.identity, scope, 'write');
  }

  node<Type extends Node['__typename']>(id: string, ...types: Type[]) {
    const node = this.#context.site.nodes.get(id);
    const fitting = node && (types as string[]).includes(node.__typename) ? node : undefined;
    return found(fitting, `a node with the global id of '${id}'`) as Extract<Node, { __typename: Type }>;
  }

  /** Like `node`, and demands the right to change it. */
  target<Type extends (Item | Comment)['__typename']>(id: string, ...types: Type[]) {
    const node = this.node(id, ...types);
    const changed: Item | Comment = node;
    this.need(SCOPES[(changed.__typename === 'IssueComment' ? changed.item : changed).__typename] as Scope);
    return node;
  }

  /** A review or a comment of one, if the id is of either. */
  reviewText(id: string) {
    const [text] = [...this.#context.site.repos.values()].flatMap((repo) => reviewText(repo, id) ?? []);
    if (text) this.need('pull-requests');
    return text;
  }

  labels(ids: string[] | null = []): string[] {
    return (ids ?? []).map((id) => this.node(id, 'Label').name);
  }
}

const text = ({ title, body }: Args, by: string) => ({ title: title ?? undefined, body: body ?? undefined, by });

export const mutations: Record<string, (input: Args, writer: Writer) => object> = {
  addComment: ({ subjectId, body }, writer) => {
    const subject = writer.target(subjectId, 'Issue', 'PullRequest');
    return { subject, commentEdge: { node: comment(subject.repo, subject.number, body, writer) } };
  },
  updateIssueComment: ({ id, body }, writer) => {
    const issueComment = writer.target(id, 'IssueComment');
    editComment(issueComment.item.repo, issueComment, body, writer);
    return { issueComment };
  },
  deleteIssueComment: ({ id }, writer) => {
    const target = writer.target(id, 'IssueComment');
    deleteComment(target.item.repo, target);
    return {};
  },
  addLabelsToLabelable: ({ labelableId, labelIds }, writer) => {
    const labelable = writer.target(labelableId, 'Issue', 'PullRequest');
    label(labelable.repo, labelable.number, writer.labels(labelIds), writer);
    return { labelable };
  },
  removeLabelsFromLabelable: ({ labelableId, labelIds }, writer) => {
    const labelable = writer.target(labelableId, 'Issue', 'PullRequest');
    unlabel(labelable.repo, labelable.number, writer.labels(labelIds), writer);
    return { labelable };
  },
  createLabel: ({ repositoryId, name, color, description }, writer) => {
    writer.need('issues');
    return { label: createLabel(writer.node(repositoryId, 'Repository'), name, { color, description }) };
  },
  createIssue: (input, writer) => {
    refuseUnknown('createIssue', input, ['repositoryId', 'title', 'body', 'labelIds', 'parentIssueId']);
    writer.need('issues');
    const repo = writer.node(input.repositoryId, 'Repository');
    const parent = input.parentIssueId && writer.node(input.parentIssueId, 'Issue');
    const issue = createIssue(repo, { ...text(input, writer.by), labels: writer.labels(input.labelIds) });
    if (parent) addSubIssue(repo, parent.number, issue.number);
    return { issue };
  },
  updateIssue: (input, writer) => {
    refuseUnknown('updateIssue', input, ['id', 'title', 'body']);
    const issue = writer.target(input.id, 'Issue');
    edit(issue.repo, issue.number, text(input, writer.by));
    return { issue };
  },
  closeIssue: ({ issueId, stateReason }, writer) => {
    const issue = writer.target(issueId, 'Issue');
    closeIssue(issue.repo, issue.number, { by: writer.by, reason: stateReason ?? undefined });
    return { issue };
  },
  reopenIssue: ({ issueId }, writer) => {
    const issue = writer.target(issueId, 'Issue');
    reopenIssue(issue.repo, issue.number, writer);
    return { issue };
  },
  addSubIssue: ({ issueId, subIssueId }, writer) => {
    const [issue, subIssue] = [writer.target(issueId, 'Issue'), writer.node(subIssueId, 'Issue')];
    addSubIssue(issue.repo, issue.number, subIssue.number);
    return { issue, subIssue };
  },
  addReaction: ({ subjectId, content }, writer) => {
    const added = ({ reactions }: Pick<Comment, 'reactions'>) => ({
      reactions: [
        ...reactions.filter((it) => it.by !== writer.by || it.content !== content),
        { content, by: writer.by },
      ],
    });
    const review = writer.reviewText(subjectId);
    if (review) {
      Object.assign(review, added(review));
      return { reaction: { content } };
    }
    const subject = writer.target(subjectId, 'Issue', 'PullRequest', 'IssueComment');
    reviseQuietly(subject, added(subject));
    return { subject, reaction: { content } };
  },
  pinIssue: ({ issueId }, writer) => {
    const issue = writer.target(issueId, 'Issue');
    const pinned = [...issue.repo.items.values()].filter(
      (it) => it !== issue && it.__typename === 'Issue' && it.isPinned,
    );
    if (pinned.length >= 3) throw new Refusal('Maximum 3 pinned issues per repository');
    reviseQuietly(issue, { isPinned: true });
    return { issue };
  },
  createPullRequest: (input, writer) => {
    writer.need('pull-requests');
    const { repositoryId, headRefName: head, baseRefName: base, draft } = input;
    return {
      pullRequest: openPull(writer.node(repositoryId, 'Repository'), { ...text(input, writer.by), head, base, draft }),
    };
  },
  updatePullRequest: (input, writer) => {
    refuseUnknown('updatePullRequest', input, ['pullRequestId', 'title', 'body', 'baseRefName']);
    const pullRequest = writer.target(input.pullRequestId, 'PullRequest');
    if (input.baseRefName) retarget(pullRequest.repo, pullRequest.number, input.baseRefName);
    edit(pullRequest.repo, pullRequest.number, text(input, writer.by));
    return { pullRequest };
  },
  closePullRequest: ({ pullRequestId }, writer) => {
    const pullRequest = writer.target(pullRequestId, 'PullRequest');
    closePull(pullRequest.repo, pullRequest.number, writer);
    return { pullRequest };
  },
  reopenPullRequest: ({ pullRequestId }, writer) => {
    const pullRequest = writer.target(pullRequestId, 'PullRequest');
    reopenPull(pullRequest.repo, pullRequest.number, writer);
    return { pullRequest };
  },
  markPullRequestReadyForReview: ({ pullRequestId }, writer) => {
    writer.need('contents');
    const pullRequest = writer.target(pullRequestId, 'PullRequest');
    markReady(pullRequest.repo, pullRequest.number, writer);
    return { pullRequest };
  },
  mergePullRequest: ({ pullRequestId, expectedHeadOid, mergeMethod }, writer) => {
    writer.need('contents');
    const pullRequest = writer.node(pullRequestId, 'PullRequest');
    mergePull(pullRequest.repo, pullRequest.number, { by: writer.by, expectedHeadOid, method: mergeMethod ?? 'MERGE' });
    return { pullRequest };
  },
  enqueuePullRequest: ({ pullRequestId, expectedHeadOid }, writer) => {
    writer.need('contents');
    const pullRequest = writer.node(pullRequestId, 'PullRequest');
    enqueuePull(pullRequest.repo, pullRequest.number, { by: writer.by, expectedHeadOid });
    return { mergeQueueEntry: { id: `MQE_${pullRequest.id}`, state: 'QUEUED', pullRequest } };
  },
  createRef: ({ repositoryId, name, oid }, writer) => {
    writer.need('contents');
    if (!name.startsWith('refs/heads/')) throw new Refusal(`"${name}" is not a valid ref name.`);
    const repo = writer.node(repositoryId, 'Repository');
    createBranch(repo, name.slice('refs/heads/'.length), { by: writer.by, from: oid });
    return { ref: ref(repo, name) };
  },
  deleteRef: ({ refId }, writer) => {
    writer.need('contents');
    const { repoId, branch } = decodeRefId(refId);
    deleteBranch(writer.node(repoId, 'Repository'), branch, writer);
    return {};
  },
};
