import { SECOND } from '../../src/model/time.js';
import { deleteComment } from '../world/github/comments.js';
import type { Issue, Pull } from '../world/github/state.js';
import { dependencyLine, openRandomIssue } from './setting.js';
import type { Simulation } from './simulation.js';
import { dashboards, issuesOf, marked, openPullOf } from './view.js';

/** Does something to this issue, or returns `false` where it does not apply. */
type Deed = (sim: Simulation, issue: Issue) => unknown;

const by = 'teammate';

function onPull(deed: (sim: Simulation, pull: Pull, issue: Issue) => unknown): Deed {
  return (sim, issue) => {
    const pull = openPullOf(sim.world, issue.number);
    return pull !== undefined && deed(sim, pull, issue);
  };
}

function rewrite({ world, story }: Simulation, { number }: Issue, text: string, editor: string) {
  const body = `${text}${dependencyLine(story.opened.get(number)?.dependency)}`;
  return story.opened.has(number) && world.github.edit(number, { body, by: editor });
}

function erased({ story, judge }: Simulation, number: number): void {
  story.erased.add(number);
  if (!judge.isPublished) story.forgotten.add(number);
}

export const DEEDS: Record<string, Deed> = {
  blocks: ({ world }, { number }) => world.github.label(number, 'blocked', { by }),
  'adds a human label to': ({ world }, { number }) => world.github.label(number, 'needs:consent', { by }),
  'takes the labels off': ({ world }, { number, labels }) => world.github.unlabel(number, labels, { by }),
  requeues({ world: { github, clock }, story }, { number }) {
    github.unlabel(number, ['blocked', 'needs:consent', 'ready'], { by });
    github.label(number, 'ready', { by });
    story.approve(number);
    story.approvedIn.set(number, Math.floor(clock.now() / SECOND));
  },
  closes: ({ world, random }, { number }) =>
    world.github.closeIssue(number, { by, reason: random.pick(['COMPLETED', 'NOT_PLANNED']) }),
  reopens: ({ world }, { number, state }) => state === 'CLOSED' && world.github.reopenIssue(number, { by }),
  edits: (sim, issue) => rewrite(sim, issue, `Build it as agreed at ${sim.world.clock.now()}.`, by),
  answers: ({ world }, { number }) => world.github.comment(number, 'It is for admins.', { by }),
  'calls the pool on'({ world, story }, { number }) {
    world.github.comment(number, '/agent what is left to do?', { by });
    story.called(number);
  },
  deletes(sim, { number }) {
    sim.world.github.deleteIssue(number);
    erased(sim, number);
  },
  'deletes the record of'(sim, issue) {
    const [record] = marked(issue, 'record');
    if (record) erased(sim, issue.number);
    return record !== undefined && deleteComment(sim.world.github, record.comment);
  },
  'opens a pull request for'({ world: { github } }, { number }) {
    const head = `mine-${github.lastNumber}`;
    github.openPull({ head, files: { [`src/${head}.ts`]: 'Mine.' }, body: `Closes #${number}`, by });
  },
  'pushes to the pull request of': onPull(({ world, story }, { head }, { number, labels }) => {
    const commit = world.github.push(head, { files: { 'src/mine.ts': `${world.clock.now()}` }, by });
    // Until the pool takes it up, an issue that was made ready is given with whatever is on its branch.
    if (!labels.includes('ready')) story.commits.set(commit, number);
  }),
  'closes the pull request of': onPull(({ world }, { number }) => world.github.closePull(number, { by })),
  'approves the pull request of': onPull(({ world }, { number }) => world.github.approve(number, { by })),
  'objects to the pull request of': onPull(({ world }, { number }) =>
    world.github.requestChanges(number, { by, body: 'Rename it.' }),
  ),
  'calls the pool on the pull request of': onPull(({ world, story }, pull, { number }) => {
    world.github.comment(pull.number, '/agent fix the name', { by });
    story.called(number);
  }),
  'merges the pull request of': onPull(mergeByHand),
  'cancels the agent of': ({ world: { cursor } }, { number }) =>
    cursor.runsFor(number).length > 0 && cursor.cancelAgent(cursor.agentFor(number)),
  'deletes the agent of'({ world: { cursor }, story }, issue) {
    if (cursor.runsFor(issue.number).length === 0) return false;
    const agent = cursor.agentFor(issue.number);
    const [claim, run] = [marked(issue, 'record')[0]?.dispatches.at(-1), agent.runs.at(-1)];
    const isUnnamed = claim && !claim.runId && agent.id.endsWith(claim.session) && run.id !== claim.afterRunId;
    if (isUnnamed) story.vanished.add(run);
    return cursor.deleteAgent(agent);
  },
  'continues the agent of'({ world: { cursor } }, { number }) {
    const agent = cursor.runsFor(number).at(-1)?.agent;
    return agent?.deleted === false && agent.runs.at(-1).endedAt !== undefined && cursor.continueAgent(agent);
  },
  'lets a stranger edit'(sim, issue) {
    sim.story.strangerEditedIn.set(issue.number, Math.floor(sim.world.clock.now() / SECOND));
    return rewrite(sim, issue, sim.story.strangersWords(issue.number), 'stranger');
  },
};

/** These must change nothing, so they excuse nothing. */
const STRANGERS_DEEDS: Record<string, Deed> = {
  'calls the pool on': ({ world, story }, { number }) =>
    world.github.comment(number, `/agent ${story.strangersWords()}`, { by: 'stranger' }),
  'opens a pull request for'({ world: { github } }, { number }) {
    const pull = { head: `patch-${github.lastNumber}`, files: { 'src/theirs.ts': 'Theirs.' }, fork: true };
    github.openPull({ ...pull, body: `Closes #${number}`, by: 'stranger' });
  },
  'comments in the review of': onPull(({ world, story }, { number }) =>
    world.github.addThread(number, { path: 'README.md', body: story.strangersWords(), by: 'stranger' }),
  ),
  'forges a record on'({ world }, issue) {
    const forged = marked(issue, 'record')[0]?.comment.body.replace(/"revision":\d+/, '"revision":999');
    return forged !== undefined && world.github.comment(issue.number, forged, { by: 'stranger' });
  },
  'forges a start, looking at'({ world }) {
    const command = { v: 1, action: 'start', id: 'forged', at: world.clock.now(), by, bounds: { slots: 50 } };
    const body = `<!-- agent-pool:command ${JSON.stringify(command)} -->`;
    for (const { number } of dashboards(world)) world.github.comment(number, body, { by: 'stranger' });
  },
};

export function mergeByHand({ world: { github }, story }: Simulation, pull: Pull): void {
  const { number, head, isDraft } = pull;
  story.mergedByHand.add(pull);
  if (isDraft) github.markReady(number);
  github.mergeBaseInto(head);
  github.mergePull(number, { bypass: true });
}

/** One person does one thing. */
export function somebodyActs(sim: Simulation): void {
  const { random, world, story } = sim;
  const issues = issuesOf(world);
  const atWork = issues.filter(({ number, state }) => state === 'OPEN' && world.cursor.runsFor(number).length > 0);
  const issue = random.pick(atWork.length > 0 && random.chance(0.7) ? atWork : issues);
  if (!issue || random.chance(0.08)) {
    sim.note(openRandomIssue(sim));
    return;
  }
  const isStranger = random.chance(0.15);
  const [name, deed] = isStranger ? random.pick(Object.entries(STRANGERS_DEEDS)) : random.pick(sim.deeds);
  if (deed(sim, issue) === false) return;
  if (!isStranger) story.touchedAt.set(issue.number, world.clock.now());
  sim.count('deeds');
  sim.note(`a ${isStranger ? 'stranger' : 'teammate'} ${name} #${issue.number}`);
}
