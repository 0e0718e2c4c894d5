export const STAGES = [
  'classify',
  'refine',
  'decompose',
  'implement',
  'review',
  'fix',
  'follow-ups',
  'mention',
] as const;
export type Stage = (typeof STAGES)[number];

export const ENGINES = ['cursor'] as const;
export type EngineName = (typeof ENGINES)[number];

/** Whether the stage's result is commits. Every other stage only reads and answers. */
export function pushesCode(stage: Stage): boolean {
  return stage === 'implement' || stage === 'fix';
}
