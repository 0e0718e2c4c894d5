import { selectBase, selectCiSigns } from '../github/base.js';
import { isFault } from '../github/errors.js';
import { selectLabel } from '../github/labels.js';
import type { Selection } from '../github/reader.js';
import { selectViewer } from '../github/repository.js';
import { PERMISSION_PROBES, selectRules, selectSettings } from '../github/setup.js';
import { selectWorkflowFiles } from '../github/workflow-files.js';
import { messageOf } from '../model/errors.js';
import type { Report } from '../model/report.js';
import type { Access, Setup } from '../model/setup.js';
import { labelsToFind } from '../plan/doctor/config.js';
import type { Session } from './session.js';

/** Reads a repository's set-up. A read that fails leaves its part unknown, and the others go on. */
export class SetupReader {
  private readonly failures: unknown[] = [];

  constructor(private readonly session: Session) {}

  async access(): Promise<Access> {
    const [viewer, repository, ...refusals] = await Promise.all([
      this.read(selectViewer),
      this.read(selectSettings),
      ...PERMISSION_PROBES.map(([permission, probe]) => this.refusal(permission, this.reader.read(probe))),
    ]);
    const denied = refusals.flat();
    // Checks hang on a commit, so without the contents their probe says nothing.
    const told = denied.includes('contents') ? denied.filter((name) => !name.startsWith('checks')) : denied;
    return { viewer, repository, denied: told };
  }

  /** One request. The config, the order and the queue come from the tick that made the report. */
  async setup(report: Report): Promise<Setup> {
    const { isOwnWorkflow, workflowFile, settings } = this.session;
    const { defaultBranch } = report.repository;
    const baseName = report.config.base ?? defaultBranch;
    const onDefault = this.read(selectWorkflowFiles(defaultBranch));
    const [access, workflows, baseWorkflows, base, rules, ciSigns, labels] = await Promise.all([
      this.access(),
      onDefault,
      baseName === defaultBranch ? onDefault : this.read(selectWorkflowFiles(baseName)),
      this.read(selectBase(baseName, isOwnWorkflow)),
      this.read(selectRules(baseName)),
      this.read(selectCiSigns(baseName, isOwnWorkflow)),
      this.labels(labelsToFind(report)),
    ]);
    // A missing permission or base spoils other reads, and is told once, under its own name.
    const explained = access.denied.length > 0 || base === null;
    return {
      access,
      report,
      workflowFile,
      workflows,
      baseName,
      base,
      baseWorkflows,
      rules,
      ciSigns,
      labels,
      inWorkflow: settings.workflowFile === undefined,
      engines: new Map(),
      unread: explained ? [] : [...new Set(this.failures.map(messageOf))],
    };
  }

  private get reader(): Session['github']['reader'] {
    return this.session.github.reader;
  }

  private async labels(names: string[]): Promise<Map<string, boolean>> {
    const ids = await Promise.all(names.map((name) => this.read(selectLabel(name))));
    return new Map(names.flatMap((name, index) => (ids[index] === undefined ? [] : [[name, ids[index] !== null]])));
  }

  private async refusal(permission: string, probe: Promise<unknown>): Promise<string[]> {
    try {
      await probe;
    } catch (error) {
      if (isFault(error, 'forbidden')) return [permission];
      this.failures.push(error);
    }
    return [];
  }

  private read<T>(selection: Selection<T>): Promise<T | undefined> {
    return this.reader.read(selection).catch((error: unknown) => void this.failures.push(error));
  }
}
