import type { z } from 'zod';
import type { StageConfig } from '../model/config.js';
import { DEFAULT_MODELS } from '../model/runner.js';
import { ENGINES, STAGES, type Stage } from '../model/stage.js';
import { choice, dollars, minutes, section, text, word } from './fields.js';

const DEFAULTS = { engine: 'cursor', timeoutMinutes: 45, budgetUsd: 5 } satisfies Partial<StageConfig>;
const MODELS_BY_ENGINE = ENGINES.map((engine) => `${DEFAULT_MODELS[engine]} on ${engine}`).join(', ');
const LIGHT_STAGES: Stage[] = ['classify', 'follow-ups', 'mention'];
const LIGHT_BUDGET_USD = 1;

const stageSchema = section({
  engine: choice(ENGINES).optional().describe(`What runs the agent. Default: ${DEFAULTS.engine}.`),
  model: word(`a model's id, such as ${DEFAULT_MODELS.cursor}`)
    .toLowerCase()
    .optional()
    .describe(`The model's id on that engine. Default: ${MODELS_BY_ENGINE}.`),
  effort: word('a level of effort, such as low or high')
    .toLowerCase()
    .optional()
    .describe("How hard the model reasons, such as low or high. Default: the model's own."),
  'timeout-minutes': minutes
    .optional()
    .describe(`How long a run may show no progress before it is cancelled. Default: ${DEFAULTS.timeoutMinutes}.`),
  'budget-usd': dollars
    .optional()
    .describe(
      `The cost at which one run is cancelled. Default: ${DEFAULTS.budgetUsd}; for ${LIGHT_STAGES.join(', ')} at most ${LIGHT_BUDGET_USD}.`,
    ),
  instructions: text('text').optional().describe("Your own instructions, added to the stage's prompt."),
}).prefault({});

export const stagesSchema = section({
  default: stageSchema.describe('What a stage takes for each value that it does not set itself.'),
  ...byStage((stage) => stageSchema.describe(`The ${stage} stage.`)),
});

export function stageConfigs(forms: z.output<typeof stagesSchema>): Record<Stage, StageConfig> {
  const sharedBudget = forms.default['budget-usd'] ?? DEFAULTS.budgetUsd;
  return byStage((stage) => {
    const form = { ...forms.default, ...forms[stage] };
    const engine = form.engine ?? DEFAULTS.engine;
    // The default's model and effort mean nothing to another engine.
    const { model, effort } = engine === (forms.default.engine ?? DEFAULTS.engine) ? form : forms[stage];
    const inheritedBudget = LIGHT_STAGES.includes(stage) ? Math.min(sharedBudget, LIGHT_BUDGET_USD) : sharedBudget;
    return {
      engine,
      model: model ?? DEFAULT_MODELS[engine],
      effort,
      timeoutMinutes: form['timeout-minutes'] ?? DEFAULTS.timeoutMinutes,
      budgetUsd: forms[stage]['budget-usd'] ?? inheritedBudget,
      instructions: form.instructions,
    };
  });
}

function byStage<T>(value: (stage: Stage) => T): Record<Stage, T> {
  return Object.fromEntries(STAGES.map((stage) => [stage, value(stage)])) as Record<Stage, T>;
}
