import type { Diagnosis } from '../../model/checkup.js';

/** A diagnosis, or what a condition leaves in its place. */
export type Found = Diagnosis | false | undefined;

export function error(problem: string, remedy: string): Diagnosis {
  return { severity: 'error', problem, remedy };
}

export function warning(problem: string, remedy: string): Diagnosis {
  return { severity: 'warning', problem, remedy };
}
