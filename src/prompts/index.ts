import type { Stage } from '../model/stage.js';
import { bullets } from '../model/text/compose.js';
import type { Brief, StagePrompt } from './brief.js';
import { classify } from './classify.js';
import { code, DATA_RULE } from './data.js';
import { decompose } from './decompose.js';
import { fix } from './fix.js';
import { followUps } from './follow-ups.js';
import { implement } from './implement.js';
import { material } from './material.js';
import { mention } from './mention.js';
import { refine } from './refine.js';
import { review } from './review.js';

export type { Brief } from './brief.js';
export { linkedPlan } from './linked-plan.js';
export { logExcerpt } from './log.js';

const STAGE_PROMPTS: Record<Stage, StagePrompt> = {
  classify,
  refine,
  decompose,
  implement,
  review,
  fix,
  'follow-ups': followUps,
  mention,
};

/** A prompt that stands alone, since a continued session may have been replaced by a fresh one. */
export function buildPrompt(brief: Brief): string {
  const stage = STAGE_PROMPTS[brief.stage];
  return [
    `Task: ${brief.name}`,
    stage.persona(brief),
    '## Where you work',
    bullets(whereabouts(brief)),
    '## What to do',
    stage.task(brief),
    '## Rules',
    bullets(stage.rules(brief)),
    ...(brief.instructions ? ["## The repository's own instructions", brief.instructions] : []),
    '## Material',
    DATA_RULE,
    ...material(brief),
    // Last, so that the pool's words, not the material's, are the freshest.
    '## Your answer',
    stage.answer,
  ].join('\n\n');
}

function whereabouts({ repository, base, branch, pull }: Brief): string[] {
  return [
    `Repository: ${code(repository)}`,
    `Base branch: ${code(base)}`,
    ...(branch ? [`Working branch: ${code(branch)}`] : []),
    ...(pull ? [`Pull request: ${pull.url}, by ${code(pull.author)}, at commit ${code(pull.headSha)}`] : []),
  ];
}
