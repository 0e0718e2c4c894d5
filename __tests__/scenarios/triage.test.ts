import { expect, test } from '@jest/globals';
import { LABEL_PRESETS } from '../../src/model/labels.js';
import { readMetadata } from '../../src/model/metadata/index.js';
import { MINUTE } from '../../src/model/time.js';
import { expectSettled } from '../support/final-state.js';
import { implemented } from '../support/queue.js';
import { scenario } from '../support/scenario.js';
import { crashTick } from '../support/sweep.js';
import { INTENT, idea, issuesOf, offspring, QUESTION, refined, stagesOf, titlesOf, VAGUE } from '../support/triage.js';

const config = 'review: false\nfollow-ups: off';
const SPECIFIC = 'Send each customer an invoice on the first day of every month.';
const fenced = (answer) => `\`\`\`json\n${JSON.stringify(answer)}\n\`\`\``;

async function triaging(script, issue = {}) {
  const made = await scenario({ config });
  made.cursor.script = script;
  idea(made.pool, issue);
  await made.pool.start();
  return made;
}

const refinedOnce = ({ stage, nth }) => ({ classify: nth === 1 ? VAGUE : {}, refine: refined(SPECIFIC) })[stage];
const splitInto =
  (...titles) =>
  ({ stage }) =>
    ({ classify: INTENT, decompose: issuesOf(...titles) })[stage];

test('cases 26 and 31: the last verdict counts, and a clear issue starts in the tick that reads it', async () => {
  const answer = `${fenced(VAGUE.answer)}\n${'Prose. '.repeat(7500)}\n${fenced({ verdict: 'clear', type: 'bug' })}`;
  const body = 'Long. '.repeat(10_500);
  const { pool, github, cursor } = await triaging(({ stage }) => (stage === 'classify' ? { answer } : {}), { body });
  expect(github.issue(1).labels).toEqual(['agent:classifying']);
  await pool.tick(3);
  expect(stagesOf(pool, 1)).toEqual(['classify', 'implement']);
  expect(github.issue(1).labels).toEqual(['in-progress']);
  for (const { prompt } of cursor.runs) expect(prompt).toMatch(/## Rules[\s\S]+\[Cut here[\s\S]+## Your answer/);
});

test('an issue that stays vague is blocked after five rounds, and its original is kept once', async () => {
  const script = ({ stage, nth }) => (stage === 'classify' ? VAGUE : refined(`Send ${nth} invoices.`));
  const { pool, github } = await triaging(script);
  await pool.drain();
  expect(stagesOf(pool, 1).filter((stage) => stage === 'refine')).toHaveLength(5);
  expect([...github.issue(1).labels].sort()).toEqual(['blocked', 'refine:5']);
  expect(pool.notices(github.issue(1))).toEqual([
    expect.stringMatching(/Billing[\s\S]+Money\?/),
    expect.stringContaining('after 5 rounds'),
  ]);
  expectSettled(pool);
});

test('a question in the last round blocks the issue, since no round could use the answer', async () => {
  const { pool, github } = await triaging(({ stage, nth }) =>
    stage === 'classify' ? VAGUE : nth < 5 ? refined(`Send ${nth} invoices.`) : QUESTION,
  );
  await pool.drain();
  expect([...github.issue(1).labels].sort()).toEqual(['blocked', 'refine:5']);
  expect(pool.notices(github.issue(1)).at(-1)).toContain('Monthly or yearly?');
});

test('case 27: a refiner that changes nothing of substance gets no further round', async () => {
  const { pool, github } = await triaging(({ stage }) =>
    stage === 'classify' ? VAGUE : refined('**Money?**', 'Billing'),
  );
  await pool.drain();
  expect(stagesOf(pool, 1)).toEqual(['classify', 'refine']);
  expect(github.issue(1)).toMatchObject({ body: 'Money?', labels: expect.arrayContaining(['blocked']) });
});

test('a rewrite neither drops nor adds a dependency, a lock or a model', async () => {
  const { pool, github, cursor } = await scenario({ config });
  github.createIssue({ closed: 'COMPLETED' });
  const body = '---\nserializes: [billing]\nmodel: composer-2.5\n---\nMoney?\n\nDepends on #1';
  const proposed = refined(`---\nmodel: other\nserializes: [all]\n---\n${SPECIFIC}\n\nDepends on #99`);
  cursor.script = (cue) => (cue.stage === 'refine' ? proposed : refinedOnce(cue));
  idea(pool, { body });
  await pool.start();
  await pool.drain({ until: () => implemented(pool).length > 0, hours: 1 });
  expect(github.issue(2).body).toContain(SPECIFIC);
  expect(readMetadata(github.issue(2).body, 'acme/app')).toEqual(readMetadata(body, 'acme/app'));
});

test.each([
  ['teammate', 30, ['classify', 'refine', 'classify']],
  ['stranger', 0, ['classify', 'refine']],
])('an edit by %s during a refinement stays, with listings %i s behind', async (by, lag, stages) => {
  const { world, pool, github } = await triaging(refinedOnce);
  await pool.tick(3);
  world.clock.advance(3 * MINUTE);
  github.edit(1, { body: 'My own words.', by });
  world.faults.staleListings(lag);
  await pool.tick();
  expect(github.issue(1).body).toBe('My own words.');
  world.faults.clear();
  await pool.tick(1);
  expect(stagesOf(pool, 1)).toEqual(stages);
});

test("case 28: ten questions hold no slot and are not reaped, and only a writer's answer resumes one", async () => {
  const { pool, github, cursor } = await scenario({ config: `${config}\nslots: 10\nauto-stop: false` });
  cursor.script = ({ stage }) => ({ classify: VAGUE, refine: QUESTION })[stage];
  for (let count = 0; count < 10; count++) idea(pool, { by: 'stranger', labelledBy: 'maintainer' });
  await pool.start();
  await pool.tick(3);
  await pool.tick(3);
  expect([...github.issue(1).labels].sort()).toEqual(['agent:needs-answer', 'agent:new', 'refine:1']);
  expect(pool.notices(github.issue(1))).toEqual([expect.stringMatching(/@stranger[\s\S]+Monthly or yearly/)]);

  const ready = pool.ready();
  github.comment(1, 'Weekly.', { by: 'stranger' });
  await pool.tick(200);
  expect(cursor.runs.slice(20).map(({ item }) => item)).toEqual([ready]);

  github.comment(1, 'Yearly, in advance.', { by: 'teammate' });
  github.unlabel(2, 'agent:needs-answer', { by: 'teammate' });
  await pool.tick(1);
  expect(
    cursor.runs
      .slice(21)
      .map(({ item, stage }) => `${item} ${stage}`)
      .sort(),
  ).toEqual(['1 refine', '2 refine']);
  expect(cursor.runsFor(1).at(-1).prompt).toContain('Yearly, in advance.');
  expect(cursor.runsFor(1).at(-1).prompt).not.toContain('Weekly.');
  expect([...github.issue(1).labels].sort()).toEqual(['agent:designing', 'refine:1']);
});

test('case 29: of 40 children one is opened, and it is never split again', async () => {
  const { pool, github } = await triaging(splitInto(...Array.from({ length: 40 }, (_, n) => `Step ${n}`)));
  await pool.tick(3);
  await pool.tick(3);
  expect(titlesOf(offspring(pool))).toEqual(['Step 0']);
  expect(github.issue(1).body.match(/^- \[ \]/gm)).toHaveLength(12);
  expect(github.issue(1).labels).toEqual(['agent:decomposed']);

  const [{ number }] = offspring(pool);
  github.label(number, 'blocked');
  await pool.tick(1);
  await pool.tick(1);
  github.unlabel(number, 'blocked');
  github.label(number, 'agent:new');
  await pool.start();
  await pool.tick(3);
  expect(stagesOf(pool, number).slice(-2)).toEqual(['classify', 'implement']);
  expect(stagesOf(pool, 1)).toEqual(['classify', 'decompose']);
});

async function editedChecklist(by) {
  const { pool, github } = await triaging(splitInto('Tables', 'Emails'));
  await pool.tick(3);
  await pool.tick(3);
  pool.world.clock.advance(MINUTE);
  github.edit(1, { body: github.issue(1).body.replaceAll('Emails', 'Receipts').replaceAll('\n', '\r\n'), by });
  await pool.tick(35);
  return { pool, github };
}

test("a writer's edit of the checklist decides the next child", async () => {
  const { pool } = await editedChecklist('teammate');
  expect(titlesOf(offspring(pool))).toEqual(['Tables', 'Receipts']);
});

test("a stranger's edit of the checklist opens nothing until a writer adds the label again", async () => {
  const { pool, github } = await editedChecklist('stranger');
  expect(offspring(pool)).toMatchObject([{ title: 'Tables', state: 'CLOSED' }]);
  expect(pool.notices(github.issue(1))).toEqual([expect.stringContaining('no write access')]);
  github.unlabel(1, 'agent:decomposed');
  github.label(1, 'agent:decomposed');
  await pool.tick(1);
  expect(titlesOf(offspring(pool))).toEqual(['Tables', 'Receipts']);
});

test('a child whose reply was lost is known again, though the checklist has changed since', async () => {
  const { world, pool, github } = await triaging(splitInto('Tables'));
  await pool.tick(3);
  world.faults.staleListings(45);
  const lost = world.faults.loseReply('createIssue', { status: 502 });
  await pool.tick(3);
  github.edit(1, { body: github.issue(1).body.replace('- [ ] Tables', '- [ ] Schema\n- [ ] Tables') });
  await pool.tick(3);
  expect(lost.hits).toBe(1);
  expect(titlesOf(offspring(pool))).toEqual(['Tables']);
  expect(implemented(pool)).toEqual([offspring(pool)[0].number]);
});

test('300 new issues and 5 slots: only five are classified', async () => {
  const { pool, cursor } = await scenario({ config });
  for (let count = 0; count < 300; count++) idea(pool);
  await pool.start();
  await pool.tick(3);
  await pool.tick(3);
  expect(cursor.runs.filter(({ stage }) => stage === 'classify')).toHaveLength(5);
  expect(implemented(pool)).toEqual([1, 2, 3, 4, 5]);
});

test.each([
  ['default', LABEL_PRESETS.default],
  ['{ preset: pt, needs-answer: pergunta }', { ...LABEL_PRESETS.pt, needsAnswer: 'pergunta' }],
])('a vague intent becomes three merged children under the labels %s', async (labels, names) => {
  const { pool, github, cursor } = await scenario({ config: `labels: ${labels}` });
  const lesson = 'Store currency amounts as integer cents.';
  const children = ['Add the currency column', 'Send reminder emails', 'Show currency amounts'];
  const debts = {
    answer: { ...issuesOf('Drop the old totals').answer, lessons: [lesson, 'Kubernetes pods restart.'] },
  };
  cursor.script = ({ item, stage, nth }) =>
    ({
      classify: nth === 1 ? { answer: { ...VAGUE.answer, type: 'intent' } } : INTENT,
      refine: nth === 1 ? QUESTION : refined(SPECIFIC),
      decompose: issuesOf(...children),
      'follow-ups': item === offspring(pool)[0]?.number ? debts : {},
    })[stage];
  idea(pool, { labels: [names.new] });
  await pool.start();
  await pool.drain();
  expect(github.issue(1).labels).toContain(names.needsAnswer);
  github.comment(1, 'Monthly.');
  await pool.start();
  await pool.drain({ every: 35 });

  expect(stagesOf(pool, 1)).toEqual(['classify', 'refine', 'refine', 'classify', 'decompose']);
  const built = offspring(pool).filter(({ title }) => children.includes(title));
  expect(titlesOf(built)).toEqual(children);
  for (const issue of [github.issue(1), ...built])
    expect([issue.state, issue.labels]).toEqual(['CLOSED', [names.done]]);
  expect(built.slice(1).map((child, index) => child.createdAt >= built[index].closedAt)).toEqual([true, true]);
  expect(github.issue(1).body.match(/^- \[x\] #\d+/gm)).toHaveLength(3);
  expect(titlesOf(offspring(pool).filter(({ state }) => state === 'OPEN'))).toEqual(['Drop the old totals']);
  const [{ prompt }] = cursor.runsFor(built[2].number);
  expect([prompt.includes(lesson), prompt.includes('Kubernetes')]).toEqual([true, false]);
  expectSettled(pool);
});

async function beforeRewriting() {
  const { world, pool, cursor } = await scenario({ config });
  cursor.script = (cue) => (cue.item === 1 ? refinedOnce : splitInto('Tables', 'Emails'))(cue);
  idea(pool);
  idea(pool);
  await pool.start();
  await pool.tick(3);
  world.clock.advance(3 * MINUTE);
  world.meter.reset();
  return pool;
}

test("a tick may die just before or after each of triage's own writes", async () => {
  const rehearsal = await beforeRewriting();
  await rehearsal.tick();
  const own = rehearsal.world.meter.writeLog.flatMap((write, index) =>
    /"(?:update|create)Issue"|agent-pool:notice/.test(JSON.stringify(write)) &&
    !JSON.stringify(write).includes(`"${rehearsal.dashboard.id}"`)
      ? index
      : [],
  );
  // The original, the rewrite, the checklist, the child, and its number on the checklist.
  expect(own).toHaveLength(5);

  for (const writes of new Set(own.flatMap((index) => [index, index + 1]))) {
    const pool = await beforeRewriting();
    const { github } = pool.world;
    expect(await crashTick(pool, writes)).toBe(true);
    await pool.tick(7);
    await pool.tick(7);
    const [child] = offspring(pool);
    expect({
      writes,
      stages: [stagesOf(pool, 1), stagesOf(pool, child.number)],
      rewritten: github.issue(1).body,
      notices: [1, 2].map((number) => pool.notices(github.issue(number))),
      children: titlesOf(offspring(pool)),
      checklist: github.issue(2).body.match(/^- \[.*/gm),
    }).toEqual({
      writes,
      stages: [['classify', 'refine', 'classify', 'implement'], ['implement']],
      rewritten: SPECIFIC,
      notices: [[expect.stringContaining('Money?')], []],
      children: ['Tables'],
      checklist: [`- [ ] #${child.number} Tables`, '- [ ] Emails'],
    });
  }
}, 60_000);

test("a person's text from between two rounds is kept too, and the pool's own is not", async () => {
  const { pool, github, cursor } = await scenario();
  const refine = (nth) => (nth === 3 ? QUESTION : refined(`Send ${nth} invoices.`));
  cursor.script = ({ stage, nth }) => ({ minutes: 2, ...(stage === 'refine' ? refine(nth) : VAGUE) });
  idea(pool);
  await pool.start();
  await pool.drain();
  github.edit(1, { body: 'Yearly, with VAT.' });
  github.unlabel(1, 'agent:needs-answer');
  await pool.start();
  await pool.tick(5);
  const kept = pool.notices(github.issue(1)).filter((notice) => notice.includes('how it was written'));
  expect(github.issue(1).body).toBe('Send 4 invoices.');
  expect(kept).toEqual([expect.stringContaining('Money?'), expect.stringContaining('Yearly, with VAT.')]);
});

test('a parent whose label was taken off goes on once a writer puts it back', async () => {
  const { pool, github, cursor } = await scenario({ config: 'auto-stop: false' });
  const answers = { classify: INTENT, decompose: issuesOf('Tables', 'Invoices') };
  cursor.script = ({ stage }) => answers[stage] && { minutes: 2, ...answers[stage] };
  idea(pool);
  await pool.start();
  await pool.drain({ every: 3, until: () => offspring(pool).length > 0 });
  github.unlabel(1, 'agent:decomposed');
  github.closeIssue(offspring(pool)[0].number);
  await pool.tick(1);
  expect(offspring(pool)).toHaveLength(1);
  github.label(1, 'agent:decomposed');
  await pool.tick(1);
  expect(titlesOf(offspring(pool))).toEqual(['Tables', 'Invoices']);
});
