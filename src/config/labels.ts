import type { z } from 'zod';
import { DASHBOARD_LABEL, LABEL_PRESETS, type LabelNames, sameLabel } from '../model/labels.js';
import { choice, section, spelled, text } from './fields.js';

/** GitHub's limit. */
export const MAX_LABEL_CHARS = 50;

type State = keyof LabelNames;
type Preset = keyof typeof LABEL_PRESETS;
type LabelsForm = { preset: Preset } & Record<string, string | undefined>;

const MEANINGS: Record<State, string> = {
  new: 'The label of an issue that is to be judged before any work.',
  classifying: 'The label of an issue that is being classified.',
  refining: 'The label of an intent that is being refined.',
  designing: 'The label of a feature, bug or refactor that is being refined.',
  needsAnswer: 'The label of an issue that waits for an answer.',
  decomposed: 'The label of an issue that was split into children.',
  ready: 'The label of an issue that may be implemented.',
  inProgress: 'The label of an issue that is being implemented.',
  hasPr: 'The label of an issue that has a pull request. Under the default preset it follows `in-progress`.',
  done: 'The label of an issue whose work is merged.',
  blocked: 'The label of an issue that needs a person.',
  reviewPending: 'The label of a pull request that waits for its review.',
  reviewRunning: 'The label of a pull request that is being reviewed.',
  reviewDone: 'The label of a pull request that was reviewed.',
  mentionHandled: 'The label of an issue whose body mentions the pool and was served.',
  refinePrefix: 'What precedes the number of refinement rounds.',
  attemptPrefix: 'What precedes the number of attempts.',
  priorityPrefix: 'What precedes the priority, 0 to 3.',
  byPrefix: 'What precedes the shard that holds an item.',
  batchPrefix: 'What precedes the batch in which a shard took an item.',
};
const STATES = Object.keys(MEANINGS) as State[];

/** The record tells these apart, so one label can serve both. */
const MAY_SHARE: State[][] = [
  ['inProgress', 'hasPr'],
  ['refining', 'designing'],
];

export const labelName = text(`a label's name, of at most ${MAX_LABEL_CHARS} characters`).max(MAX_LABEL_CHARS);

export const labelsSchema = spelled(
  (preset) => ({ preset }),
  section({
    preset: choice(Object.keys(LABEL_PRESETS) as Preset[])
      .default('default')
      .describe('The set of names to start from.'),
    ...Object.fromEntries(STATES.map((state) => [keyOf(state), labelName.optional().describe(MEANINGS[state])])),
  }).superRefine(refuseSharedNames),
);

export function labelNames(form: LabelsForm): LabelNames {
  const preset = LABEL_PRESETS[form.preset];
  const names = { ...preset };
  if (preset.hasPr === preset.inProgress) names.hasPr = form[keyOf('inProgress')] ?? preset.hasPr;
  for (const state of STATES) names[state] = form[keyOf(state)] ?? names[state];
  return names;
}

function refuseSharedNames(form: LabelsForm, context: z.RefinementCtx): void {
  const names = labelNames(form);
  for (const state of STATES.filter((candidate) => form[keyOf(candidate)] !== undefined)) {
    const peers = MAY_SHARE.find((pair) => pair.includes(state)) ?? [state];
    const rival = STATES.find((other) => !peers.includes(other) && sameLabel(names[other], names[state]));
    if (!rival && !sameLabel(names[state], DASHBOARD_LABEL)) continue;
    const owner = rival ? `\`labels.${keyOf(rival)}\`` : 'the dashboard';
    context.addIssue({ code: 'custom', path: [keyOf(state)], message: `a name of its own: ${owner} has this one.` });
  }
}

function keyOf(state: State): string {
  return state.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}
