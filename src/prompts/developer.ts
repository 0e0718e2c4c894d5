/** What the stages that push code have in common. */
import type { Brief } from './brief.js';
import { code } from './data.js';

export const DEVELOPER_ANSWER = `The pushed branch and its pull request are your result. End with a few sentences on what you changed and which tests you ran.

To give up, first push whatever is worth keeping, then end your final message with this block:

\`\`\`json
{"verdict": "blocked", "reason": "What stops you, what you tried, and the one thing a person should do."}
\`\`\``;

/** The causes that mean the same whether the work is an implementation or a fix. */
export function sharedTask(brief: Brief): string | undefined {
  switch (brief.cause) {
    case 'no-pull':
      return `The work on issue #${brief.issue.number} is pushed to ${branchOf(brief)}, but it has no pull request that is ready to merge. See to that alone, and change no code. If the branch has no open pull request, ${openPull(brief)} If it has one, open no other: mark it ready if it is a draft, retarget it to ${code(brief.base)} if it goes elsewhere, and add the closing line if that is missing.`;
    case 'conflict':
      return `${pullOf(brief)} conflicts with ${code(brief.base)}. ${mergeBase(brief)} Resolve each conflict so that the purpose of both sides survives; read the commits behind the other side before you choose. Regenerate lock files and other generated files with their own tools. Change nothing else, run the affected tests, and push.`;
    case 'behind':
      return `${pullOf(brief)} is behind ${code(brief.base)} and must be tested together with it. ${mergeBase(brief)} Change nothing but what the merge breaks, and push.`;
    default:
      return undefined;
  }
}

export function developerRules(brief: Brief): string[] {
  const always = [
    brief.foreign
      ? "The pull request stays its author's. Keep their approach, leave its title, description and state as they are, write no labels or comments, and close no issue."
      : 'The issue is already claimed for you. Write no labels and no comments, and do not edit or close it: the pool does that.',
    `Never push to ${code(brief.base)} or to the default branch. Never force-push or rewrite pushed commits.`,
    `Never merge the pull request or turn on auto-merge. ${brief.foreign ? 'A person' : 'The pool'} merges it after CI and review.`,
  ];
  if (brief.cause === 'no-pull') return always;
  return [
    ...always,
    'Commit and push as you go, after each step that works. A run can be cancelled at any time, and only what is pushed survives.',
    'Run the tests that your change affects, and the linter and type checker if there are any. Do not wait for CI.',
    'Never delete, skip or weaken a test or a check to get to green. If the issue changes what a test expects, update that test and say why.',
    'Keep secrets out of commits, pull requests and messages.',
  ];
}

/** For a run that follows one that did not end properly. */
export function continuation(brief: Brief): string {
  const why = brief.cause === 'reask' ? 'ended with an answer that could not be read' : 'stopped before it finished';
  return `An earlier run ${why}. What it pushed is on ${branchOf(brief)}. Check that branch out, read its commits and its diff against ${code(brief.base)}, and continue there with whatever is left. Do not start over.`;
}

export function openPull({ base, issue }: Brief): string {
  return `open a pull request against ${code(base)}, ready for review and not a draft, with \`Closes #${issue.number}\` on a line of its own in the description.`;
}

export function pullOf({ pull, issue }: Brief): string {
  return pull ? `Pull request #${pull.number}` : `The pull request for issue #${issue.number}`;
}

function mergeBase(brief: Brief): string {
  return `Fetch ${code(brief.base)} and merge it into ${branchOf(brief)} with a merge commit. Do not rebase.`;
}

function branchOf({ branch }: Brief): string {
  return branch ? code(branch) : 'the working branch';
}
