import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { START } from './clock.js';
import { createWorld } from './world.js';

const MINUTE = 60_000;
const BOT = 'github-actions[bot]';

let world;
let github;

beforeEach(async () => {
  world = await createWorld();
  github = world.github;
});

afterEach(() => world.close());

async function send(method, path, body?, token = github.tokens.default, signal?) {
  const init = { method, headers: { authorization: `token ${token}` }, body: JSON.stringify(body), signal };
  const response = await fetch(world.url + path, init);
  const text = await response.text();
  const isJson = response.headers.get('content-type')?.includes('json');
  return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
}

const rest = (method, path, body?, token?) => send(method, `/repos/acme/app${path}`, body, token);
const graphql = async (query, token?) => (await send('POST', '/graphql', { query }, token)).body;
const inRepo = (fields) => `query Read { repository(owner: "acme", name: "app") { ${fields} } }`;

async function read(fields) {
  const { data, errors } = await graphql(inRepo(fields));
  expect(errors).toBeUndefined();
  return data.repository;
}

const readPull = async ({ number }, fields) => (await read(`pullRequest(number: ${number}) { ${fields} }`)).pullRequest;
const mutate = (name, input, token?) =>
  graphql(`mutation { ${name}(input: { ${input} }) { clientMutationId } }`, token);
const merge = ({ id }, extra = '') =>
  mutate('mergePullRequest', `pullRequestId: "${id}", mergeMethod: SQUASH ${extra}`);
const numbers = ({ nodes }) => nodes.map(({ number }) => number);
const bodies = ({ comments }) => comments.map(({ body }) => body);

function addComments({ id }, count) {
  const alias = (_, n) =>
    `c${n}: addComment(input: { subjectId: "${id}", body: "${n}" }) { commentEdge { node { id } } }`;
  return graphql(`mutation Comment { ${Array.from({ length: count }, alias).join(' ')} }`);
}

describe('the clock and the meter', () => {
  test('overlapping sleeps wake in order and do not add up', async () => {
    const seen = [];
    const note = (what) => () => seen.push([what, world.clock.now() - START]);
    world.clock.after(2000, note('event'));
    await Promise.all([world.clock.sleep(3000).then(note('long')), world.clock.sleep(1000).then(note('short'))]);
    expect(seen).toEqual([
      ['short', 1000],
      ['event', 2000],
      ['long', 3000],
    ]);
  });

  test('an abort ends a sleep at that moment', async () => {
    const controller = new AbortController();
    world.clock.after(1000, () => controller.abort());
    await expect(world.clock.sleep(MINUTE, controller.signal)).rejects.toMatchObject({ name: 'AbortError' });
    expect(world.clock.now()).toBe(START + 1000);
  });

  test('requests side by side are one round trip, and each alias is one write', async () => {
    const barrier = [];
    const together = () => new Promise((go) => barrier.push(go) === 2 && barrier.map((release) => release()));
    world.faults.before('Read', together, { times: 2 });
    await Promise.all([read('id'), read('id')]);
    await addComments(github.createIssue(), 3);
    expect(world.meter.roundTrips).toBe(2);
    expect(world.meter.totals('github')).toEqual({ requests: 3, points: 3, writes: 3 });
  });
});

describe('faults', () => {
  test('an answer applies nothing, a lost reply applies all, and each strikes once', async () => {
    const issue = github.createIssue();
    world.faults.answer('addComment', 502);
    world.faults.loseReply('Comment');
    await addComments(issue, 1);
    expect(bodies(issue)).toEqual([]);
    await expect(addComments(issue, 1)).rejects.toThrow();
    await addComments(issue, 1);
    expect(bodies(issue)).toEqual(['0', '0']);
  });

  test('a hung request is never answered', async () => {
    const controller = new AbortController();
    world.faults.before('github', () => setImmediate(() => controller.abort()));
    world.faults.hang('/labels');
    await expect(send('POST', '/repos/acme/app/labels', { name: 'x' }, undefined, controller.signal)).rejects.toThrow();
    expect(github.labels.size).toBe(0);
  });

  test.each([0, 2])('a crash inside a batch leaves exactly %i writes', async (writes) => {
    const issue = github.createIssue();
    const seen = [];
    world.afterWrite(({ name }) => seen.push(name));
    world.faults.crashAfterWrites(writes, () => seen.push('crash'));
    await expect(addComments(issue, 4)).rejects.toThrow();
    await expect(read('id')).rejects.toThrow();
    world.faults.clear();
    expect((await read('issue(number: 1) { comments { totalCount } }')).issue.comments.totalCount).toBe(writes);
    expect(seen).toEqual([...Array(writes).fill('addComment'), 'crash']);
  });

  test('one alias or one field fails while the others go on', async () => {
    const issue = github.createIssue();
    world.faults.failMutation('c1', { type: 'FORBIDDEN' });
    expect((await addComments(issue, 3)).errors).toMatchObject([{ type: 'FORBIDDEN', path: ['c1'] }]);
    expect(bodies(issue)).toEqual(['0', '2']);
    world.faults.nullField('Issue.labels');
    expect(await graphql(inRepo('issue(number: 1) { number labels(first: 1) { totalCount } }'))).toMatchObject({
      data: { repository: { issue: { number: 1, labels: null } } },
      errors: [{ path: ['repository', 'issue', 'labels'] }],
    });
  });

  test('listings lag while reads by number are fresh', async () => {
    github.createIssue({ labels: ['ready'] });
    world.clock.advance(MINUTE);
    github.unlabel(1, 'ready');
    github.comment(1, 'new');
    github.createIssue({ labels: ['ready'] });
    world.faults.staleListings(6);
    const query = 'issues(labels: ["ready"], first: 9) { nodes { number } } issue(number: 1) { labels { totalCount } }';
    expect(await read(query)).toEqual({ issues: { nodes: [{ number: 1 }] }, issue: { labels: { totalCount: 0 } } });
    expect((await rest('GET', '/issues/comments')).body).toEqual([]);
    world.clock.advance(6000);
    expect(numbers((await read(query)).issues)).toEqual([2]);
  });

  test('a field that the world lacks fails the request and the closing of the world', async () => {
    expect((await send('POST', '/graphql', { query: inRepo('homepageUrl') })).status).toBe(501);
    await expect(world.close()).rejects.toThrow('Repository.homepageUrl');
    world = await createWorld();
  });
});

describe('issues', () => {
  test('label filters mean OR in any case, and a cursor survives changes', async () => {
    for (const label of ['Ready', 'bug', 'other', 'ready', 'bug']) github.createIssue({ labels: [label] });
    const page = async (after) =>
      (
        await read(`issues(labels: ["READY", "bug"], states: OPEN, first: 2, after: ${JSON.stringify(after)}) {
        nodes { number } pageInfo { endCursor hasNextPage } }`)
      ).issues;
    const first = await page(null);
    github.closeIssue(1);
    github.deleteIssue(2);
    const second = await page(first.pageInfo.endCursor);
    expect([numbers(first), numbers(second), second.pageInfo.hasNextPage]).toEqual([[1, 2], [4, 5], false]);
  });

  test('a comment moves updatedAt; its edit, a reference and a closing blocker do not', async () => {
    for (let n = 0; n < 4; n++) github.createIssue();
    const old = github.comment(1, 'first');
    github.addBlockedBy(2, 4);
    world.clock.advance(MINUTE + 500);
    github.editComment(old, 'see #2');
    github.comment(3, 'hello');
    github.closeIssue(4);
    const since = '2027-01-08T17:01:00Z';
    expect(
      numbers((await read(`issues(filterBy: { since: "${since}" }, first: 9) { nodes { number } }`)).issues),
    ).toEqual([3, 4]);
    const { body, headers } = await rest('GET', `/issues/comments?since=${since}&per_page=1`);
    expect(body).toMatchObject([{ body: 'see #2', updated_at: since }]);
    expect(headers.get('link')).toContain('page=2>; rel="next"');
  });

  test('an issue shows who labelled, edited and closed it', async () => {
    github.createIssue({ by: 'stranger', labels: ['ready'], labelledBy: BOT });
    github.edit(1, { title: 'New', body: 'changed', by: 'teammate' });
    github.closeIssue(1, { reason: 'DUPLICATE' });
    const { issue } =
      await read(`issue(number: 1) { databaseId editor { login } stateReason exact: stateReason(enableDuplicate: true)
      timelineItems(itemTypes: [LABELED_EVENT, RENAMED_TITLE_EVENT], last: 9) { nodes {
        ... on LabeledEvent { actor { __typename login } label { name } } ... on RenamedTitleEvent { currentTitle } } } }`);
    expect(issue).toMatchObject({ editor: { login: 'teammate' }, stateReason: 'NOT_PLANNED', exact: 'DUPLICATE' });
    expect(issue.timelineItems.nodes).toEqual([
      { actor: { __typename: 'Bot', login: 'github-actions' }, label: { name: 'ready' } },
      { currentTitle: 'New' },
    ]);
  });

  test.each([
    ['issue(number: 9) { id }', 'NOT_FOUND'],
    ['issues(first: 101) { nodes { id } }', 'EXCESSIVE_PAGINATION'],
    ['issues { nodes { id } }', 'MISSING_PAGINATION_BOUNDARIES'],
    [
      'issues(first: 100) { nodes { subIssues(first: 100) { nodes { labels(first: 100) { totalCount } } } } }',
      'MAX_NODE_LIMIT_EXCEEDED',
    ],
  ])('%s is %s', async (fields, type) => {
    expect((await graphql(inRepo(fields))).errors).toMatchObject([{ type }]);
  });

  test('a body and a thread have their limits', async () => {
    const issue = github.createIssue();
    expect(() => github.comment(1, 'x'.repeat(65_537))).toThrow('too long');
    for (let n = 0; n < 2499; n++) github.comment(1, 'x');
    expect((await addComments(issue, 2)).errors).toMatchObject([{ path: ['c1'] }]);
  });
});

describe('tokens and limits', () => {
  test('each token has its own name and rights', async () => {
    const { pat } = github.tokens;
    github.addRepository('acme/secret', { readable: false });
    expect((await rest('GET', '/actions/runs', undefined, 'wrong')).status).toBe(401);
    expect((await graphql('{ viewer { login } }')).data.viewer.login).toBe(BOT);
    expect((await graphql('{ repository(owner: "acme", name: "secret") { id } }')).errors[0].type).toBe('NOT_FOUND');
    expect((await rest('GET', '/actions/variables')).status).toBe(403);
    expect((await rest('POST', '/actions/variables', { name: 'A', value: '1' }, pat)).status).toBe(201);
    expect((await rest('GET', '/collaborators/triager/permission')).body).toMatchObject({ permission: 'read' });
    github.identities.get(github.tokens.default).permissions.issues = 'read';
    expect((await addComments(github.createIssue(), 1)).errors[0].type).toBe('FORBIDDEN');
  });

  test('100 issues with four connections cost 4 points, and the quota returns after an hour', async () => {
    const nested = ['labels', 'comments', 'assignees', 'blockedBy'].map((name) => `${name}(first: 5) { totalCount }`);
    await read(`issues(first: 100) { nodes { ${nested.join(' ')} } }`);
    expect((await graphql('{ rateLimit { remaining } }')).data.rateLimit.remaining).toBe(995);
    github.limits.quota('graphql').used = 1000;
    expect((await graphql(inRepo('id'))).errors[0].type).toBe('RATE_LIMITED');
    world.clock.advance(60 * MINUTE);
    await read('id');
  });

  test('the 81st write of a minute is refused', async () => {
    const issue = github.createIssue();
    expect((await addComments(issue, 81)).errors).toMatchObject([{ path: ['c80'] }]);
    const { status, headers } = await rest('POST', '/labels', { name: 'ready' });
    expect([status, headers.get('retry-after')]).toEqual([403, '60']);
    world.clock.advance(MINUTE);
    expect((await rest('POST', '/labels', { name: 'ready' })).status).toBe(201);
    expect((await rest('POST', '/labels', { name: 'READY' })).status).toBe(422);
  });
});

describe('pull requests', () => {
  const open = (head, files, options = {}) => github.openPull({ head, files, by: 'cursor[bot]', ...options });
  const STATE = 'mergeable mergeStateStatus reviewDecision statusCheckRollup { state }';

  test('CI runs for ten minutes, and a red job has a log', async () => {
    const pull = open('a', { 'a.ts': 'BROKEN' });
    expect((await readPull(pull, STATE)).statusCheckRollup.state).toBe('PENDING');
    world.clock.advance(10 * MINUTE);
    const { statusCheckRollup } = await readPull(
      pull,
      `statusCheckRollup { contexts(first: 9) { nodes { ... on CheckRun {
      databaseId conclusion isRequired(pullRequestNumber: 1) checkSuite { workflowRun { file { path } } } } } } }`,
    );
    const [check] = statusCheckRollup.contexts.nodes;
    expect(check).toMatchObject({ conclusion: 'FAILURE', isRequired: false });
    expect((await rest('GET', `/actions/jobs/${check.databaseId}/logs`)).body).toContain('FAIL a.ts');
  });

  test('a merge is pinned, closes its issue, starts no CI and puts a rival in conflict', async () => {
    const issue = github.createIssue();
    const [first, second] = [open('a', { 'x.ts': '1' }, { body: 'Closes #1' }), open('b', { 'x.ts': '2' })];
    const stale = first.headCommit.oid;
    github.push('a', { files: { 'y.ts': '1' } });
    expect((await merge(first, `expectedHeadOid: "${stale}"`)).errors[0].message).toContain('Head branch was modified');
    github.settings.mergeableDelayMs = 5000;
    await merge(first);
    expect([first.state, issue.state, github.commitAt('main').runs]).toEqual(['MERGED', 'CLOSED', []]);
    expect((await readPull(second, STATE)).mergeable).toBe('UNKNOWN');
    world.clock.advance(5000);
    expect(await readPull(second, STATE)).toMatchObject({ mergeable: 'CONFLICTING', mergeStateStatus: 'DIRTY' });
    github.mergeBaseInto('b');
    await merge(second);
    expect(github.commitAt('main').tree).toMatchObject({ 'x.ts': '2', 'y.ts': '1' });
  });

  test('a closing keyword does nothing towards another base', async () => {
    const issue = github.createIssue();
    github.createBranch('stage');
    const pull = open('a', { 'a.ts': '1' }, { base: 'stage', body: 'Fixes #1' });
    await merge(pull);
    expect([pull.state, issue.state]).toEqual(['MERGED', 'OPEN']);
  });

  test('the rules hold a merge until it is up to date, green and approved', async () => {
    github.setRules({ kind: 'ruleset', requiredChecks: ['test'], strict: true, approvals: 1 });
    const pull = open('a', { 'a.ts': '1' });
    github.setFile('b.ts', '1');
    expect((await readPull(pull, STATE)).mergeStateStatus).toBe('BEHIND');
    github.mergeBaseInto('a');
    expect((await merge(pull)).errors[0].message).toContain('"test" is expected');
    world.clock.advance(10 * MINUTE);
    github.approve(pull.number, { by: 'stranger' });
    expect(await readPull(pull, STATE)).toMatchObject({
      mergeStateStatus: 'BLOCKED',
      reviewDecision: 'REVIEW_REQUIRED',
    });
    github.approve(pull.number);
    expect((await readPull(pull, STATE)).mergeStateStatus).toBe('CLEAN');
  });

  test('only another token than the default can use a merge queue', async () => {
    github.setRules({ mergeQueue: true });
    const pull = open('a', { 'a.ts': '1' });
    const enqueue = (token?) => mutate('enqueuePullRequest', `pullRequestId: "${pull.id}"`, token);
    expect((await merge(pull)).errors[0].message).toContain('merge queue');
    expect((await enqueue()).errors[0].type).toBe('FORBIDDEN');
    await enqueue(github.tokens.app);
    world.clock.advance(10 * MINUTE);
    expect(pull.state).toBe('MERGED');
  });

  test("the default token's pull request needs a setting, and its CI an approval", async () => {
    github.push('a', { files: { 'a.ts': '1' } });
    const create = () =>
      mutate('createPullRequest', `repositoryId: "${github.id}", title: "A", headRefName: "a", baseRefName: "main"`);
    expect((await create()).errors[0].type).toBe('FORBIDDEN');
    github.settings.actionsMayCreatePulls = true;
    await create();
    const pull = github.pullFor('a');
    expect((await readPull(pull, STATE)).statusCheckRollup).toBeNull();
    const [held] = (await rest('GET', '/actions/workflows/ci.yml/runs?status=action_required')).body.workflow_runs;
    await rest('POST', `/actions/runs/${held.id}/approve`);
    expect((await readPull(pull, STATE)).statusCheckRollup.state).toBe('PENDING');
  });

  test('REST gives patches and the path before a rename', async () => {
    github.push('main', { files: { 'old.ts': 'same\n', 'edit.ts': 'a\nb\n' } });
    open('a', { 'old.ts': null, 'new.ts': 'same\n', 'edit.ts': 'a\nc\n' });
    const files = [
      { filename: 'edit.ts', patch: '@@ -1,2 +1,2 @@\n a\n-b\n+c' },
      { filename: 'new.ts', status: 'renamed', previous_filename: 'old.ts' },
    ];
    expect((await rest('GET', '/pulls/1/files')).body).toMatchObject(files);
    expect((await rest('GET', '/compare/main...a')).body).toMatchObject({ status: 'ahead', files });
  });

  test('a dispatch is recorded, and its id is returned when asked for', async () => {
    const seen = [];
    github.onDispatch((run) => seen.push(run));
    const path = '/actions/workflows/agent-pool.yml/dispatches';
    expect((await rest('POST', path, { ref: 'main' })).status).toBe(204);
    const { body } = await rest('POST', path, { ref: 'main', inputs: { action: 'tick' }, return_run_details: true });
    expect(seen[1]).toMatchObject({ id: body.workflow_run_id, inputs: { action: 'tick' }, status: 'QUEUED' });
    expect((await rest('POST', '/actions/workflows/ci.yml/dispatches', { ref: 'main' })).status).toBe(422);
  });
});
