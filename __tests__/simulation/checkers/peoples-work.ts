import { diverge } from '../../world/github/git.js';
import type { Simulation } from '../simulation.js';
import { HOLDING_LABELS, has, isPool, issueOf, ownerOf } from '../view.js';
import type { Checker } from './checker.js';

export const peoplesWork: Checker = {
  promise: "people's work is safe",

  *afterWrite(sim, { name, input }, sight) {
    const { world, story } = sim;
    const [, cancelled] = /runs\/(.+)\/cancel$/.exec(name) ?? [];
    if (world.cursor.runs.some(({ id, byPerson }) => id === cancelled && byPerson))
      yield "A person's run was cancelled.";
    const { subjectId, labelableId, issueId, pullRequestId, id } = input ?? {};
    const target = world.github.site.nodes.get(subjectId ?? labelableId ?? issueId ?? pullRequestId ?? id);
    if (story.unasked.has(target?.number)) yield `${name} touched #${target.number}, which no writer gave to the pool.`;
    if (target?.__typename === 'PullRequest' && !ownerOf(world, target)) yield `${name} touched #${target.number}.`;
    if (name === 'updateIssue' && story.opened.has(target?.number)) yield* lostText(target);
    for (const [commit, item] of name === 'deleteRef' ? story.commits : []) {
      const heads = [
        ...world.github.branches.values(),
        ...world.github.pulls.flatMap((pull) => (pull.mergedBy ? pull.headCommit : [])),
      ];
      const isKept = heads.some((head) => diverge(head, commit).ahead.length === 0);
      if (!isKept && !sight.isStirred(item)) yield `A teammate's commit for #${item} went with its branch.`;
    }
  },

  *afterStart(sim, { name, item, stage }, sight) {
    if (sight.isStirred(item) || ['follow-ups', 'mention'].includes(stage) || sim.story.calledOn.has(item)) return;
    if (isWithdrawn(sim, item)) yield `${name} started against a person's word.`;
  },

  *afterMerge({ story }, pull) {
    yield* [...story.commits.keys()]
      .filter((commit) => diverge(pull.headCommit, commit).ahead.length === 0)
      .map(() => `#${pull.number} was merged with a teammate's commit, and not handed over.`);
  },

  *afterSparing(sim, { agent: { name, item, stage } }, sight) {
    if (sim.story.forgotten.has(item)) return;
    if (sight.isStirred(item) || ['follow-ups', 'mention'].includes(stage)) return;
    if (isWithdrawn(sim, item)) yield `${name} was left to run against a person's word.`;
  },
};

function isWithdrawn({ world }: Simulation, item: number): boolean {
  const issue = issueOf(world, item);
  return issue?.state !== 'OPEN' || has(issue, ...HOLDING_LABELS);
}

/** The issue's first words are still to be found on it, unless a person has replaced them. */
function* lostText({ number, body, comments, edits }) {
  const original = 'Build it, and test it.';
  const isKept = [body, ...comments.map((comment) => comment.body)].some((text) => text.includes(original));
  if (!isKept && edits.every(({ editor }) => isPool(editor))) yield `The original text of #${number} is gone.`;
}
