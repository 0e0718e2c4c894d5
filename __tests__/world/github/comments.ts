import { crossReference, item, newText, revise, rewrite } from './items.js';
import { Refusal } from './refusal.js';
import { type By, type Comment, MAINTAINER, type Repo } from './state.js';

const COMMENT_LIMIT = 2500;

export function comment(repo: Repo, number: number, body: string, { by = MAINTAINER }: By = {}): Comment {
  const target = item(repo, number);
  if (body.trim() === '') throw new Refusal("Body can't be blank");
  if (target.comments.length >= COMMENT_LIMIT) {
    throw new Refusal(`Commenting is disabled on issues with more than ${COMMENT_LIMIT} comments`);
  }
  const added: Comment = { __typename: 'IssueComment', ...newText(repo, 'IC', by, body), item: target };
  revise(target, { comments: [...target.comments, added] });
  repo.comments.set(added.databaseId, added);
  repo.site.nodes.set(added.id, added);
  crossReference(target, body, by);
  return added;
}

export function editComment(repo: Repo, target: Comment, body: string, { by = target.author }: By = {}): void {
  rewrite(target, body, by);
  if (repo.settings.commentEditsTouchIssue) revise(target.item);
}

export function deleteComment(repo: Repo, target: Comment): void {
  revise(target.item, { comments: target.item.comments.filter((other) => other !== target) });
  repo.comments.delete(target.databaseId);
  repo.site.nodes.delete(target.id);
}
