import { EngineError, type EngineFault } from '../model/engine.js';
import type { FactKind } from '../model/facts.js';
import type { Snapshot } from '../model/snapshot.js';
import type { EngineName } from '../model/stage.js';
import { afterFault, isPoolFault } from '../model/trouble.js';
import type { Journal } from './journal.js';

/** A read that works says nothing about whether the account has room or credit. Only a start does. */
const CURED_BY_A_READ = ['auth', 'outage', 'rate'];

/** Keeps the snapshot's engine troubles in step with what the engines answer. A tick counts as one try. */
export class EngineHealth {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly journal: Journal,
    private readonly now: () => number,
  ) {}

  failed(engine: EngineName, fault: EngineFault, inRun = false): void {
    const { troubles, faulted } = this.snapshot;
    if (!isPoolFault(fault.kind)) {
      this.journal.warnings.add(fault.message);
      return;
    }
    if (faulted.has(engine)) return;
    if (fault.kind === 'full' || fault.kind === 'rate') this.journal.warnings.add(fault.message);
    else this.journal.fail(fault.message);
    faulted.add(engine);
    troubles[engine] = { ...afterFault(troubles[engine], fault, this.now()), inRun: inRun || undefined };
  }

  worked(engine: EngineName, what: 'read' | 'start' | 'run'): void {
    const { troubles, faulted } = this.snapshot;
    const { kind = '', inRun } = troubles[engine] ?? {};
    const cured = inRun ? what === 'run' : what === 'start' || CURED_BY_A_READ.includes(kind);
    if (cured && !faulted.has(engine)) delete troubles[engine];
  }

  /** Takes a failed read on as the engine's trouble, if that is what it is. */
  explains(kind: FactKind, query: unknown, error: unknown): boolean {
    if (!(error instanceof EngineError) || (kind !== 'engine' && kind !== 'liveRuns')) return false;
    this.failed(query as EngineName, error);
    return true;
  }
}
