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

/** The engines that run a command-line agent in the worker workflow. */
export const RUNNER_ENGINES = ['claude', 'codex', 'command'] as const;
export type RunnerEngineName = (typeof RUNNER_ENGINES)[number];

export const ENGINES = ['cursor', ...RUNNER_ENGINES] as const;
export type EngineName = (typeof ENGINES)[number];

/** Whether the stage's result is commits. Every other stage only reads and answers. */
export function pushesCode(stage: Stage): boolean {
  return stage === 'implement' || stage === 'fix';
}
