import type { Check } from '../model/pull.js';
import type { Reported } from './checks.js';

const VERDICTS: Check['state'][] = ['passed', 'failed', 'pending'];

/** The checks that count: none of the pool's own, and none that a later run has replaced. */
export function currentChecks(jobs: Reported[], runs: Reported[], isOwn: (file: string) => boolean): Reported[] {
  const latest = latestRuns(jobs, runs);
  const isOthers = ({ workflow }: Check): boolean => !workflow || !isOwn(workflow.file);
  const isLatest = (check: Check): boolean => runOf(check) === latest.get(sourceOf(check));
  // A run that skipped a job, as on an edit or a label, replaces only the jobs that it ran.
  const partial = new Set(jobs.filter((job) => isLatest(job) && job.state === 'skipped').map(sourceOf));
  const stands = (job: Check): boolean => isLatest(job) || (partial.has(sourceOf(job)) && VERDICTS.includes(job.state));
  const ordered = jobs
    .filter((job) => isOthers(job) && stands(job))
    .sort((a, b) => Number(yields(b)) - Number(yields(a)) || a.order - b.order);
  const current = [...new Map(ordered.map((job) => [`${sourceOf(job)} ${job.name}`, job])).values()];
  return [...current, ...runs.filter((run) => isOthers(run) && isLatest(run) && speaksForItself(run, current))];
}

/** By workflow and event. A run that skipped every job has tested nothing, and so replaces nothing. */
function latestRuns(jobs: Reported[], runs: Reported[]): Map<string, number> {
  const tested = new Set(
    [
      ...jobs.filter(({ state }) => state !== 'skipped'),
      ...runs.filter(({ state }) => state !== 'skipped' && state !== 'passed'),
    ].map(runOf),
  );
  const inOrder = [...jobs, ...runs].sort(
    (a, b) => Number(tested.has(runOf(a))) - Number(tested.has(runOf(b))) || runOf(a) - runOf(b),
  );
  return new Map(inOrder.map((check) => [sourceOf(check), runOf(check)]));
}

/** Where none of its jobs says the same: between two of them, or where two share a name. */
function speaksForItself(run: Check, jobs: Check[]): boolean {
  const own = jobs.filter((job) => sourceOf(job) === sourceOf(run));
  if (run.state === 'pending' || run.state === 'failed') return !own.some(({ state }) => state === run.state);
  return own.length === 0 && run.state !== 'passed';
}

/** A skipped job gives way to one of its name that ran. */
function yields({ workflow, state }: Check): boolean {
  return workflow !== undefined && state === 'skipped';
}

function sourceOf({ workflow }: Check): string {
  return workflow ? `${workflow.file} ${workflow.event}` : '';
}

function runOf({ workflow }: Check): number {
  return workflow?.runId ?? 0;
}
