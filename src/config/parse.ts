import type { Config } from '../model/config.js';
import { UserError } from '../model/errors.js';
import { readYaml, type YamlFault } from '../model/yaml.js';
import { explainIssues } from './faults.js';
import { labelNames } from './labels.js';
import { priceTable } from './prices.js';
import { type ConfigForm, configSchema } from './schema.js';
import { stageConfigs } from './stages.js';

export const MAX_CONFIG_CHARS = 32_000;
const MAX_LISTED_FAULTS = 30;

export class ConfigError extends UserError {}

/** Empty text gives the defaults. Throws a `ConfigError` that lists the faults and names `source` as their place. */
export function parseConfig(text: string, source: string): Config {
  if (text.length > MAX_CONFIG_CHARS) {
    throw new ConfigError(
      `The config in ${source} has ${text.length} characters, and the limit is ${MAX_CONFIG_CHARS}. Move long instructions into a file of the repository and refer to it.`,
    );
  }
  const yaml = readYaml(text);
  if (yaml.faults.length > 0) throw refusal(yaml.faults, source);
  const form = configSchema.safeParse(yaml.value);
  if (!form.success) throw refusal(explainIssues(form.error.issues, yaml), source);
  return toConfig(form.data);
}

function refusal(faults: YamlFault[], source: string): ConfigError {
  const lines = faults
    .toSorted((one, other) => one.line - other.line)
    .slice(0, MAX_LISTED_FAULTS)
    .map(({ line, message }) => `- line ${line}: ${message}`);
  if (faults.length > lines.length) lines.push(`- and ${faults.length - lines.length} more`);
  return new ConfigError([`The config in ${source} cannot be used:`, ...lines].join('\n'));
}

function toConfig(form: ConfigForm): Config {
  return {
    base: form.base,
    slots: form.slots,
    slotRelease: form['slot-release'],
    maxOpenPrs: form['max-open-prs'],
    autoStop: form['auto-stop'],
    variables: form.variables,
    review: form.review,
    merge: form.merge,
    ci: form.ci,
    requiredChecks: form['required-checks'],
    afterMerge: form['after-merge'],
    protectedPaths: form['protected-paths'],
    humanLabels: form['human-labels'],
    skipAssigned: form['skip-assigned'],
    locks: form.locks,
    plans: form.plans,
    unknownIds: form['unknown-ids'],
    labels: labelNames(form.labels),
    mention: form.mention,
    trustedBots: form['trusted-bots'],
    reviewHumanPrs: form['review-human-prs'],
    followUps: form['follow-ups'],
    budget: {
      perIssueUsd: form.budget['per-issue-usd'],
      perDayUsd: form.budget['per-day-usd'],
      perOrderUsd: form.budget['per-order-usd'],
    },
    limits: {
      fixes: form.limits.fixes,
      reviewRounds: form.limits['review-rounds'],
      resumes: form.limits.resumes,
      attempts: form.limits.attempts,
    },
    prices: priceTable(form.prices),
    engines: form.engines,
    stages: stageConfigs(form.stages),
  };
}
