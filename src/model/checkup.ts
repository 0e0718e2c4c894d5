import type { Line } from './dashboard.js';

/** A fault in the set-up. With an `error` nothing will merge; with a `warning` less will than the user expects. */
export interface Diagnosis {
  severity: 'error' | 'warning';
  problem: string;
  remedy: string;
}

export interface SetupFinding extends Diagnosis {
  /** The name of the check that found it. */
  check: string;
}

/** What `doctor` answers. */
export interface Checkup {
  /** Errors first. A healthy repository has none. */
  findings: SetupFinding[];
  /** What is worth knowing and needs no action, and what reading alone cannot show. */
  notes: string[];
  /** The issues that would start first. Absent when the queue could not be read. */
  first?: Line[];
}

export function hasError({ findings }: Checkup): boolean {
  return findings.some(({ severity }) => severity === 'error');
}
