import { changes } from '../../world/github/git.js';
import { HOLDING_LABELS, has, issueOf, ownerOf, poolRuns } from '../view.js';
import type { Checker } from './checker.js';

export const gate: Checker = {
  promise: "nothing merges but the pool's own pull request, at the commit that passed the gate",

  *afterMerge({ world, config, judge }, pull, sight) {
    const merged = `#${pull.number} was merged`;
    const item = ownerOf(world, pull);
    if (item === undefined) return yield `${merged}, and is not the pool's.`;
    const commit = pull.headCommit;
    const hasCi = world.github.workflows.some(({ file }) => file === 'ci.yml');
    const verdict = poolRuns(world, item).findLast(
      (run) => run.stage === 'review' && run.status === 'FINISHED' && judge.heads.get(run) === commit,
    )?.behaviour.answer;
    if (hasCi && commit.runs.at(-1)?.conclusion !== 'SUCCESS') yield `${merged} without green checks.`;
    if ((config.review || !hasCi) && verdict?.verdict !== 'approve') yield `${merged} without an approval of its head.`;
    if (!hasCi && verdict?.tests !== 'passed') yield `${merged} untested.`;
    if (config.merge === 'human') yield `${merged}, which is for a person to do.`;
    if (pull.base !== world.github.defaultBranch) yield `${merged} into ${pull.base}.`;
    if (changes(pull.baseCommit, commit).some(({ path }) => path.startsWith('.github/'))) {
      yield `${merged} with a protected path.`;
    }
    const issue = issueOf(world, item);
    if (!sight.isStirred(item) && (!issue || has(issue, ...HOLDING_LABELS))) yield `${merged} against a person's word.`;
  },
};
