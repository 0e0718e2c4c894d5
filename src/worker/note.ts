import type { Job } from '../engines/runner/job.js';
import { pushesCode } from '../model/stage.js';
import { blocks, bullets } from '../model/text/compose.js';

const WRITING = [
  'Do not push and do not open a pull request. Commit on the branch that is checked out. When you end, your commits are pushed and the pull request is opened for you, with your final message as its description. What you leave uncommitted is committed too, so delete your scratch files.',
  'Change nothing under `.github/workflows/`: such work cannot be pushed from here.',
];
const READING = ['Whatever you change in this working copy is thrown away. Only your final message is kept.'];

/** The pool's prompts suppose an agent that can reach GitHub. This ending corrects that. */
export function withRunnerNote({ prompt, stage, timeoutMinutes }: Job): string {
  const points = [
    'You have no credentials for GitHub, so do not fetch. The right commit is checked out, and every branch is here as `origin/<name>`.',
    ...(pushesCode(stage) ? WRITING : READING),
    'Dependencies may have been installed for the base branch. Install them again if this branch changes them.',
    "Follow the repository's `AGENTS.md` or `CLAUDE.md`, if it has one.",
    `You are stopped after ${timeoutMinutes} minutes.`,
  ];
  const heading = '## On this machine\n\nWhere these points differ from the instructions above, they win.';
  return `${blocks(prompt, heading, bullets(points))}\n`;
}
