/** Where GitHub's behaviour is not documented, the pool has to be right whichever way it turns out. */
import { expect, test } from '@jest/globals';
import { addComment, editComment } from '../../src/github/mutations.js';
import { selectRepository } from '../../src/github/repository.js';
import { readWork } from '../../src/github/work.js';
import { started } from '../support/one-issue.js';
import { scenario } from '../support/scenario.js';

const WITHHELD = { type: 'FORBIDDEN', message: 'Resource not accessible by integration', times: Infinity };

async function connected() {
  const { world, pool, github } = await scenario();
  return { world, github, ...pool.session().github, issue: github.issue(pool.ready()) };
}

test.each([
  ['', 'Pull request is not mergeable', 'refused'],
  ['', 'was submitted too quickly', 'rate'],
  ['', 'Something went wrong while executing your query.', 'outage'],
  ['INSUFFICIENT_SCOPES', 'Your token has not been granted the required scopes.', 'forbidden'],
  ['UNHEARD_OF', 'No.', 'outage'],
])('an error of type %j that says %j is %s', async (type, message, fault) => {
  const { world, writer, issue } = await connected();
  world.faults.failMutation('addComment', { type, message });
  await expect(writer.write(addComment(issue.id, 'Hello'))).rejects.toMatchObject({ fault, said: message });
});

test('a write whose answer cannot be read is not taken for refused', async () => {
  const { world, github, writer, issue } = await connected();
  const comment = github.comment(issue.number, 'Before');
  world.faults.nullField('issueComment', WITHHELD);
  await expect(writer.write(editComment(comment.id, 'After'))).rejects.toMatchObject({ fault: 'outage' });
  expect(comment.body).toBe('After');
});

test('a repository without a commit is told to push one', async () => {
  const { github, reader } = await connected();
  github.branches.clear();
  await expect(reader.read(selectRepository)).rejects.toThrow('no commit yet');
});

test.each([
  ['a job that ran no step', { steps: 0 }, 'unstarted'],
  ['a report that a step posted', { posted: true }, 'failed'],
  ['a job whose steps are withheld', { steps: 0 }, 'failed', WITHHELD],
])('the failure of %s', async (_, check, state, fault = { times: 0 }) => {
  const { world, github, reader } = await connected();
  github.push('work', { files: { 'a.ts': 'a' } });
  github.openPull({ head: 'work' });
  github.setCheck('work', { ...check, conclusion: 'FAILURE' });
  world.faults.nullField('CheckRun.steps', fault);
  const { pull } = await readWork(reader, 'work', 'main', { identities: [], isOwnWorkflow: () => false });
  expect(pull.checks).toMatchObject([{ name: 'test', state }]);
});

test('where the token may not read the rules, their required check still holds the merge', async () => {
  const { world, pool, github, pull, until } = await started({
    config: 'review: false\nfollow-ups: off',
    rules: { kind: 'classic', requiredChecks: ['outside'] },
  });
  for (const field of ['Ref.refUpdateRule', 'Ref.rules']) world.faults.nullField(field, WITHHELD);
  await until(() => pool.record(1).needs, 20);
  expect([pull().state, pool.record(1).mergeTries]).toEqual(['OPEN', undefined]);
  github.setStatus(pull().number, { context: 'outside' });
  await until(() => pull().state === 'MERGED');
});

test("where editing a comment moves its issue's update time, the pool does not keep itself busy", async () => {
  const { world, pool, cursor, merges } = await started({
    config: 'review: false\nfollow-ups: off',
    commentEditsTouchIssue: true,
  });
  await merges();
  const { revision } = pool.record(1);
  const writes = world.faults.before({ writes: true }, () => undefined, { times: Infinity });
  await pool.tick(5);
  expect([cursor.runs.length, pool.record(1).revision, writes.hits]).toEqual([1, revision, 0]);
});

test.each(['UserContentEdit.diff', 'IssueComment.userContentEdits'])('records are saved without %s', async (field) => {
  const { world, merges } = await started({ config: 'follow-ups: off' });
  world.faults.nullField(field, WITHHELD);
  await merges();
});
