import type { ModelChoice } from './engine.js';
import type { LabelNames } from './labels.js';
import type { EngineName, RunnerEngineName, Stage } from './stage.js';

export const MAX_SLOTS = 100;
export const CONFIG_PATH = '.github/agent-pool.yml';

export interface StageConfig {
  engine: EngineName;
  model: string;
  effort?: string;
  timeoutMinutes: number;
  budgetUsd: number;
  instructions?: string;
}

export interface Lock {
  labels: string[];
  paths: string[];
}

/** US dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** The program that a runner engine starts. */
export interface Program {
  /** Of the CLI's npm package, in place of the pinned one. */
  version?: string;
  /** The `command` engine's argument list. */
  run?: string[];
}

/** In order of preference. */
export const MERGE_METHODS = ['squash', 'merge', 'rebase'] as const;
export type MergeMethod = (typeof MERGE_METHODS)[number];

/** The config file, with every default filled in that does not depend on the repository or the order. */
export interface Config {
  /** The default branch, when absent. */
  base?: string;
  slots: number;
  slotRelease: 'merge' | 'pr';
  /** Twice the order's slots, when absent. */
  maxOpenPrs?: number;
  autoStop: boolean;
  variables: boolean;
  review: boolean;
  merge: 'auto' | 'human' | MergeMethod;
  ci: 'auto' | 'none';
  requiredChecks: string[];
  afterMerge: string[];
  protectedPaths: string[];
  humanLabels: string[];
  skipAssigned: boolean;
  /** By lower-case name. */
  locks: Record<string, Lock>;
  plans?: string;
  unknownIds: 'delivered' | 'hold';
  labels: LabelNames;
  mention: string;
  /** Lower case, without `[bot]`. */
  trustedBots: string[];
  reviewHumanPrs: boolean;
  followUps: 'file' | 'queue' | 'off';
  budget: { perIssueUsd: number; perDayUsd: number; perOrderUsd?: number };
  /** How often each loop may turn before a person is asked. The config's key is `limits`; each defaults to 3. */
  limits: { fixes: number; reviewRounds: number; resumes: number; attempts: number };
  /** By lower-case model id: the list prices, with the config's own laid over them. */
  prices: Record<string, Price>;
  engines: Record<RunnerEngineName, Program>;
  stages: Record<Stage, StageConfig>;
}

export function enginesOf(config: Config): EngineName[] {
  return [...new Set(Object.values(config.stages).map(({ engine }) => engine))];
}

export function modelsOf({ stages }: Config, name: EngineName): ModelChoice[] {
  return Object.values(stages).flatMap(({ engine, model, effort }) => (engine === name ? { model, effort } : []));
}

/** What admitting an issue to be implemented reserves. */
export function admissionUsd({ stages, review }: Config): number {
  return stages.implement.budgetUsd + (review ? stages.review.budgetUsd : 0);
}
