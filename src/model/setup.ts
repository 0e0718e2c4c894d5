import type { Actor } from './actor.js';
import type { EngineFault } from './engine.js';
import type { Base, CiSigns } from './pull.js';
import type { Report } from './report.js';
import type { EngineName } from './stage.js';

export interface WorkflowJob {
  /** What its check is called: its name, or else its id. */
  name: string;
  /** Its own `permissions`, or else the workflow's: by scope, or one word such as `write-all`. */
  permissions?: Record<string, string> | string;
  /** The inputs that it gives this action, if it uses it. */
  poolInputs?: string[];
  /** The `action` that it gives this action. */
  poolAction?: string;
  /** Its own `cache-mode`, or else the workflow's. */
  cacheMode?: string;
}

export interface WorkflowFile {
  file: string;
  /** By event, with the filters of each. Empty for a file that cannot be read. */
  on: Record<string, Trigger>;
  jobs: WorkflowJob[];
}

export interface Trigger {
  branches?: string[];
  ignoredBranches?: string[];
  tags?: string[];
  /** The inputs without which a dispatch is refused. */
  requiredInputs: string[];
}

/** What a branch's rules ask of a pull request, beside its checks. */
export interface BranchRules {
  approvals: number;
  codeOwners: boolean;
  mergeQueue: boolean;
}

/** What this run's token can see. It is known even where no tick can be planned. */
export interface Access {
  viewer?: Actor;
  /** `role` is a person's; an App has none. */
  repository?: { archived: boolean; hasIssues: boolean; role?: string };
  /** The permissions for which a read was refused. */
  denied: string[];
}

/** What an engine says of the key and the models. */
export interface EngineCheck {
  warnings: string[];
  fault?: EngineFault;
}

/** All that `doctor` judges. What could not be read is absent, and no check takes it for a fault. */
export interface Setup {
  access: Access;
  /** Of a dry tick. It holds the config, the order and the queue. */
  report: Report;
  /** Why the config cannot be used. The report was then made with the defaults. */
  configFault?: string;
  /** False at a terminal, where the token and the keys are not those of the workflow. */
  inWorkflow: boolean;
  workflowFile?: string;
  /** GitHub's word for it: `active`, or why it is disabled. */
  workflowState?: string;
  /** On the default branch, which is where dispatches and schedules look. */
  workflows?: WorkflowFile[];
  baseName: string;
  base?: Base | null;
  baseWorkflows?: WorkflowFile[];
  rules?: BranchRules;
  ciSigns?: CiSigns;
  /** Whether each label that was asked about exists. */
  labels: ReadonlyMap<string, boolean>;
  /** Of the engines that were asked. */
  engines: ReadonlyMap<EngineName, EngineCheck>;
  /** The reads that failed for another reason than a permission. */
  unread: string[];
}
