import { z } from 'zod';
import { MAX_SLOTS, MERGE_METHODS } from '../model/config.js';
import { enginesSchema, requireProgram } from './engines.js';
import { choice, count, dollars, flag, globs, list, section, text, word } from './fields.js';
import { labelName, labelsSchema } from './labels.js';
import { PRICES_AS_OF, pricesSchema } from './prices.js';
import { stagesSchema } from './stages.js';

const lockSchema = section({
  labels: list(labelName).default([]).describe('An issue with one of these labels takes the lock.'),
  paths: globs.default([]).describe('An open pull request that touches one of these paths holds the lock.'),
});

const budgetSchema = section({
  'per-issue-usd': dollars.default(25).describe('The most that all the runs of one issue may cost.'),
  'per-day-usd': dollars.default(200).describe('The most that the pool may spend in a day.'),
  'per-order-usd': dollars.optional().describe('The bound of an order that is started without `budget-usd`.'),
});

const turns = count().default(3);
const limitsSchema = section({
  fixes: turns.describe('How many fixes a pull request gets for failing checks.'),
  'review-rounds': turns.describe('How many times a pull request is reviewed.'),
  resumes: turns.describe('How many times unfinished work is continued.'),
  attempts: turns.describe('How many times an issue is attempted when its runs stall.'),
});

const botLogin = word("a bot's login, such as renovate")
  .toLowerCase()
  .overwrite((login) => login.replace(/^(?:@|app\/)|\[bot\]$/g, ''));

/** The config in the form in which it is written. */
export const configSchema = section({
  $schema: text('the address of a JSON Schema').optional().describe('For editors. The pool ignores it.'),
  base: word("a branch's name")
    .overwrite((branch) => branch.replace(/^refs\/heads\//, ''))
    .optional()
    .describe('The branch that pull requests go to. Default: the default branch.'),
  slots: count(MAX_SLOTS).default(5).describe('How many issues are in flight at once, unless `max-slots` is given.'),
  'slot-release': choice(['merge', 'pr'])
    .default('merge')
    .describe('When a slot is free again: at the merge, or as soon as its pull request waits for CI.'),
  'max-open-prs': count()
    .optional()
    .describe('No issue starts while the pool has this many open pull requests. Default: twice the slots.'),
  'auto-stop': flag.default(true).describe('Stop when the queue is empty and nothing is at work.'),
  variables: flag.default(false).describe('Mirror the order into POOL_* repository variables. Needs a token that may.'),
  review: flag.default(true).describe('A reviewer agent must approve each pull request.'),
  merge: choice(['auto', ...MERGE_METHODS, 'human'], { on: 'auto', off: 'human' })
    .default('auto')
    .describe(
      'How to merge. `auto` takes the first allowed of squash, merge and rebase; `human` leaves it to a person.',
    ),
  ci: choice(['auto', 'none'], { on: 'auto', off: 'none' })
    .default('auto')
    .describe('`none` says that the repository has no CI, so the reviewer runs the whole suite.'),
  'required-checks': list(text("a check's name"))
    .default([])
    .describe("Checks that must pass, beside those that the branch's rules require."),
  'after-merge': list(text("a workflow's file name, such as deploy.yml"))
    .default([])
    .describe('Workflows to dispatch after a merge, since a merge by the default token fires no `push`.'),
  'protected-paths': globs
    .default(['.github/**'])
    .describe('A person merges a pull request that touches one of these.'),
  'human-labels': list(labelName)
    .default(['requirements-changed', 'needs:consent'])
    .describe('An issue with one of these labels waits for a person.'),
  'skip-assigned': flag.default(true).describe('Leave issues that are assigned to a person.'),
  locks: z
    .record(z.string(), lockSchema, 'locks by name, such as schema: { labels: [db] }, or {} for none.')
    .default({ migrations: { labels: ['needs:migration'], paths: ['**/migrations/**'] } })
    .describe('Kinds of work of which only one is in flight at a time, by name. These replace the default lock.'),
  plans: text('a folder, such as docs/plans/')
    .optional()
    .describe('The folder of plans. A plan that an issue links goes into its prompt, and a missing one warns.'),
  'unknown-ids': choice(['delivered', 'hold'])
    .default('delivered')
    .describe('What a dependency on a text id that no issue carries counts as.'),
  labels: labelsSchema.prefault({}).describe("The labels' names: a preset, and any single name beside it."),
  mention: text('one word after / or @, such as /agent')
    .regex(/^[/@][\p{L}\d][\p{L}\d_-]{0,63}(\[bot\])?$/u)
    .default('/agent')
    .describe('What a writer types to address the pool.'),
  'trusted-bots': list(botLogin).default([]).describe("Bots whose labels and edits count as a writer's."),
  'review-human-prs': flag.default(false).describe("Review people's pull requests too. The pool never merges them."),
  'follow-ups': choice(['file', 'queue', 'off'], { on: 'file', off: 'off' })
    .default('file')
    .describe(
      'Debts found after a merge are filed for a person to admit, queued (one generation deep), or not sought.',
    ),
  budget: budgetSchema.prefault({}).describe('Bounds on spending, in US dollars.'),
  limits: limitsSchema.prefault({}).describe('How often each loop may turn before a person is asked.'),
  prices: pricesSchema
    .default({})
    .describe(`Prices by model id, over the list prices of ${PRICES_AS_OF}. Used where an engine reports only tokens.`),
  engines: enginesSchema.prefault({}).describe('The programs that the worker workflow runs.'),
  stages: stagesSchema.prefault({}).describe('The engine, model, effort and limits of each stage.'),
})
  .superRefine(requireProgram)
  .meta({
    title: 'agent-pool configuration',
    description: 'Every key is optional, and an empty one means its default.',
  });

export type ConfigForm = z.output<typeof configSchema>;

/** For editors. It describes each value's plain spelling; the reader accepts more. */
export function configJsonSchema(): z.core.JSONSchema.JSONSchema {
  return z.toJSONSchema(configSchema, {
    target: 'draft-7',
    override: ({ jsonSchema }) => {
      // Zod calls a key required when its default always fills it.
      delete jsonSchema.required;
    },
  });
}
