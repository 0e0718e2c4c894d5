import type { Brief, StagePrompt } from './brief.js';
import { code } from './data.js';
import { continuation, DEVELOPER_ANSWER, developerRules, openPull, sharedTask } from './developer.js';
import { DEVELOPER } from './personas.js';

export const implement: StagePrompt = {
  persona: () => DEVELOPER,
  task: (brief) => sharedTask(brief) ?? implementation(brief),
  rules: developerRules,
  answer: DEVELOPER_ANSWER,
};

function implementation(brief: Brief): string {
  const branch = brief.branch ? code(brief.branch) : `a new branch from ${code(brief.base)}`;
  return [
    `Implement issue #${brief.issue.number}, which is quoted below.${brief.plan ? ' Follow its plan, and say where you had to depart from it.' : ''}`,
    brief.cause === 'first' ? `Work on ${branch}.` : continuation(brief),
    `When the work is complete and pushed, ${openPull(brief)} Say there what changed, why, and how you tested it. If the branch already has a pull request, bring that one to this state and open no other.`,
  ].join('\n\n');
}
