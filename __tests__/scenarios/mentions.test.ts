import { describe, expect, jest, test } from '@jest/globals';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled } from '../support/final-state.js';
import { order } from '../support/queue.js';
import { scenario } from '../support/scenario.js';
import { sweepCrashes } from '../support/sweep.js';

jest.setTimeout(30_000);

const CONFIG = 'follow-ups: off\nauto-stop: false\n';
const HANDLE = "mention: '@pool-bot'\n";
const REPLY = 'Here is what I found.';

async function listening(config = '', options = {}) {
  const made = await scenario({ config: CONFIG + config, ...options });
  await order(made.pool);
  return made;
}

async function ticks(pool, count, minutes = 30) {
  for (let tick = 0; tick < count; tick++) expect((await pool.tick(minutes)).errors).toEqual([]);
}

const stages = ({ world }, number) => world.cursor.runsFor(number).map(({ stage }) => stage);
const replies = (pool, subject) => pool.notices(subject).filter((body) => body.includes(REPLY));
const eyes = ({ reactions }) => reactions.map(({ content }) => content);
const pullBy = (github, head, options = {}) => github.openPull({ head, files: { [`${head}.txt`]: 'x' }, ...options });

describe('a comment on an issue', () => {
  test('is acknowledged in the next tick and gets one run and one reply, and the pool keeps listening', async () => {
    const { pool, github, cursor } = await listening();
    const issue = github.createIssue();
    expect((await pool.tick(1)).state).toBe('running');
    const comment = github.comment(issue.number, 'Hello.\r\n/Agent why is this slow?');
    await pool.tick(1);
    expect(eyes(comment)).toEqual(['EYES']);
    await ticks(pool, 2);
    github.editComment(comment, '/agent why is this so slow?');
    await ticks(pool, 2, 25 * 60);
    expect([stages(pool, issue.number), replies(pool, issue).length, issue.labels]).toEqual([['mention'], 1, []]);
    expect(cursor.runs[0].prompt).toContain('why is this slow?');
    expectSettled(pool);
  });

  test('case 30: waits for the stage that runs, is answered when closed, and starts nothing when blocked', async () => {
    const { pool, github } = await listening();
    const busy = github.issue(pool.ready());
    const closed = github.createIssue({ closed: 'COMPLETED' });
    const blocked = github.createIssue({ labels: ['blocked'] });
    await pool.tick();
    for (const { number } of [busy, closed, blocked]) github.comment(number, '/agent what is left?');
    await pool.tick(1);
    expect(stages(pool, busy.number)).toEqual(['implement']);
    await ticks(pool, 5);
    expect(stages(pool, busy.number).sort()).toEqual(['implement', 'mention', 'review']);
    expect([busy, closed, blocked].map((issue) => replies(pool, issue).length)).toEqual([1, 1, 0]);
    expect([busy.labels, closed.state, blocked.labels]).toEqual([['done'], 'CLOSED', ['blocked']]);
    expect([stages(pool, blocked.number), pool.notices(blocked)]).toEqual([[], [expect.stringContaining('nothing')]]);
    expectSettled(pool);
  });

  test('is served in turn when more arrive than the record holds', async () => {
    const { pool, github } = await listening();
    const issue = github.createIssue();
    for (const nth of [1, 2, 3, 4]) github.comment(issue.number, `/agent question ${nth}`);
    await ticks(pool, 6);
    expect([stages(pool, issue.number).length, replies(pool, issue).length]).toEqual([4, 4]);
  });

  test.each(['default', 'pat'])("is never a stranger's, quoted, or the pool's own (%s token)", async (token) => {
    const { pool, github, cursor } = await scenario({ config: CONFIG });
    pool.settings.token = github.tokens[token];
    await order(pool);
    cursor.script = () => ({ answer: { reply: '/agent go on' } });
    const issue = github.createIssue();
    const quoted = ['> /agent fix it', '```\n/agent fix it\n```', '`/agent`', '<!--\n/agent\n-->'];
    const ignored = quoted.map((body) => github.comment(issue.number, body));
    ignored.push(github.comment(issue.number, '/agent fix it', { by: 'stranger' }));
    github.comment(issue.number, '/agent what now?');
    await ticks(pool, 3);
    expect([cursor.runs.length, pool.notices(issue).length, ignored.flatMap(eyes)]).toEqual([1, 1, []]);
  });

  test('is served once by two ticks at once', async () => {
    const { pool, github } = await listening();
    const issue = github.createIssue();
    github.comment(issue.number, '/agent why?');
    await Promise.all([pool.tick(1), pool.tick()]);
    await Promise.all([pool.tick(30), pool.tick()]);
    await ticks(pool, 2);
    expect([stages(pool, issue.number), replies(pool, issue).length]).toEqual([['mention'], 1]);
    expectSettled(pool);
  });

  test.each([
    ['hears', 0],
    ['answers', 1],
  ])('is served once whichever write the tick that %s it dies with', async (_, before) => {
    const writes = await sweepCrashes({
      async prepare(pool) {
        const { github, clock } = pool.world;
        pool.config = CONFIG;
        github.comment(github.createIssue().number, '/agent why?');
        await order(pool);
        await ticks(pool, before);
        clock.advance(10 * MINUTE);
      },
      async verify(pool) {
        await ticks(pool, 2 - before);
        expect([stages(pool, 1), replies(pool, pool.world.github.issue(1)).length]).toEqual([['mention'], 1]);
        expectSettled(pool);
      },
    });
    expect(writes).toBeGreaterThan(2);
  });

  test('is acknowledged in the middle of a watching run, whose quiet ticks are one request each', async () => {
    const { pool, world, github, cursor } = await listening(`${HANDLE}slots: 1\nreview-human-prs: true`);
    cursor.script = () => ({ minutes: 600 });
    const number = pool.ready();
    await pool.tick();
    world.clock.advance(MINUTE);
    let [comment, askedAt] = [undefined, 0];
    const ask = () => {
      [comment, askedAt] = [github.comment(number, '@pool-bot how far along?'), world.clock.now()];
    };
    world.meter.reset();
    const isTick = ({ operation }) => operation?.includes('Viewer');
    world.faults.before(isTick, ask, { skip: 4 });
    await pool.run('tick', { watch: 4 });

    const requests = world.meter.log.filter(({ service }) => service === 'github');
    const quiet = requests.filter(isTick).slice(1, 4);
    expect(quiet.map((tick) => requests.filter(({ at }) => at === tick.at).length)).toEqual([1, 1, 1]);
    expect(eyes(comment)).toEqual(['EYES']);
    const reacted = world.meter.log.filter(({ writes, at }) => writes && at >= askedAt);
    expect(Math.max(...reacted.map(({ at }) => at)) - askedAt).toBeLessThan(MINUTE);
  });
});

describe('an issue', () => {
  test("that calls the pool or is assigned to it enters as new once, unless a stranger's or a quotation", async () => {
    const { pool, github } = await listening(`${HANDLE}review: false`);
    const taken = [
      github.createIssue({ body: '@pool-bot please add a thing' }),
      github.createIssue({ assignees: ['pool-bot'], by: 'maintainer' }),
    ];
    const left = [
      github.createIssue({ body: '@pool-bot add a thing', by: 'stranger' }),
      github.createIssue({ body: '> @pool-bot add a thing' }),
    ];
    await ticks(pool, 5);
    for (const { number, labels } of taken) {
      expect([stages(pool, number), labels.toSorted()]).toEqual([
        ['classify', 'implement'],
        ['done', 'mention:handled'],
      ]);
      github.reopenIssue(number);
      github.unlabel(number, labels);
    }
    await ticks(pool, 1);
    expect([...taken, ...left].map(({ number }) => stages(pool, number).length)).toEqual([2, 2, 0, 0]);
  });

  test("that is assigned to a personal token's owner is left to them", async () => {
    const { pool, github, cursor } = await scenario({ config: CONFIG });
    pool.settings.token = github.tokens.pat;
    github.createIssue({ body: '@maintainer, a reminder', assignees: ['maintainer'] });
    await pool.start();
    expect(cursor.runs).toEqual([]);
  });
});

describe("a person's pull request", () => {
  test('is reviewed or fixed once, however it was asked, and never merged', async () => {
    const { pool, github } = await listening(`${HANDLE}slots: 6`);
    const pulls = ['comment', 'body', 'review', 'thread', 'assigned'].map((head) =>
      pullBy(github, head, head === 'body' ? { body: '@pool-bot review this' } : {}),
    );
    const red = pullBy(github, 'red', { files: { 'red.txt': 'BROKEN' } });
    await pool.tick(15);
    const calls = [
      github.comment(pulls[0].number, '@pool-bot'),
      github.review(pulls[2].number, 'COMMENTED', { body: '@pool-bot rename the file' }),
      github.addThread(pulls[3].number, { path: 'thread.txt', body: '@pool-bot this leaks' }).comments[0],
      github.comment(red.number, '@pool-bot'),
    ];
    github.assign(pulls[4].number, 'pool-bot');
    await ticks(pool, 3);

    const all = [...pulls, red];
    expect(all.map(({ number }) => stages(pool, number).join())).toEqual([
      'review',
      'review',
      'fix',
      'fix',
      'review',
      'fix',
    ]);
    expect(all.map((pull) => [pull.state, pool.notices(pull).length])).toEqual(all.map(() => ['OPEN', 1]));
    expect([...calls, pulls[1], pulls[4]].map(eyes)).toEqual(Array(6).fill(['EYES']));
    expect(red.headCommit.tree['red.txt']).not.toContain('BROKEN');
  });

  test('gets no agent when it is from a fork, and no fix when it is from the default branch', async () => {
    const { pool, github, cursor } = await listening();
    const fork = pullBy(github, 'patch', { fork: true, by: 'stranger' });
    github.createBranch('release');
    const release = pullBy(github, 'main', { base: 'release' });
    for (const { number } of [fork, release]) github.comment(number, '/agent fix this');
    await ticks(pool, 2);
    expect([cursor.runs.length, pool.notices(fork), pool.notices(release)]).toEqual([
      0,
      [expect.stringContaining('fork')],
      [expect.stringContaining('straight to main')],
    ]);
  });

  test("has each commit reviewed once under review-human-prs, unlike drafts, forks and the pool's own", async () => {
    const { pool, github, cursor } = await listening('review-human-prs: true');
    const issue = pool.ready();
    const pull = pullBy(github, 'feature');
    pullBy(github, 'draft', { draft: true });
    pullBy(github, 'fork', { fork: true });
    await pool.tick(1);
    for (const text of ['second', 'third']) {
      github.push('feature', { files: { 'feature.txt': text } });
      await pool.tick(1);
    }
    await ticks(pool, 4);
    expect(pool.notices(pull)).toHaveLength(2);
    expect(pool.notices(pull)[1]).toContain(pull.headCommit.oid.slice(0, 7));
    expect([stages(pool, issue), cursor.runs.length, pull.state]).toEqual([['implement', 'review'], 4, 'OPEN']);
  });
});

describe("a request on the pool's own pull request", () => {
  test.each([
    ['before any tick has seen its branch', 0],
    ['while the review that would merge it runs', 1],
  ])("goes to its issue's one agent before the merge, when made %s", async (_, before) => {
    const { pool, world, github, cursor } = await listening();
    const issue = pool.ready();
    await pool.tick();
    world.clock.advance(35 * MINUTE);
    await ticks(pool, before, 0);
    const [pull] = github.pulls;
    github.comment(pull.number, '/agent rename the function');
    await ticks(pool, 5);
    expect(cursor.runs.map(({ item }) => item)).toEqual(cursor.runs.map(() => issue));
    expect(cursor.runs.filter(({ stage }) => stage === 'fix').map(({ prompt }) => prompt)).toEqual([
      expect.stringContaining('rename the function'),
    ]);
    expect([stages(pool, issue).at(-1), pull.state, pool.notices(pull).length]).toEqual(['review', 'MERGED', 1]);
    expectSettled(pool);
  });
});
