import type { Check } from '../model/pull.js';
import type { Reported } from './checks.js';

const VERDICTS: Check['state'][] = ['passed', 'failed', 'pending'];

/** The checks that count: none of the pool's own, and none that a later run has replaced. */
export function currentChecks(jobs: Reported[], runs: Reported[], isOwn: (file: string) => boolean): Reported[] {
  const latest = latestRuns(jobs, runs);
  const isOthers = ({ workflow }: Check): boolean => !workflow || !isOwn(workflow.file);
  const isLatest = (check: Check): boolean => runOf(check) === latest.get(sourceOf(check));
  const ordered = jobs.filter(isOthers).sort((a, b) => a.order - b.order);
  const [newest, older] = [ordered.filter(isLatest), ordered.filter((job) => !isLatest(job))];
  const current = [...new Map([...newest, ...notRunAgain(older, newest)].map((job) => [keyOf(job), job])).values()];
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

/**
 * A run that skipped a job, as on an edit or a label, replaces only the jobs that it ran. One that has passed what an
 * older run had cancelled was its successor, and replaces all of it.
 */
function notRunAgain(older: Reported[], newest: Reported[]): Reported[] {
  const partial = new Set(newest.filter(({ state }) => state === 'skipped').map(sourceOf));
  const ran = new Map(newest.filter(({ state }) => state !== 'skipped').map((job) => [keyOf(job), job.state]));
  const succeeded = new Set(
    older.filter((job) => job.state === 'cancelled' && ran.get(keyOf(job)) === 'passed').map(runOf),
  );
  return older.filter(
    (job) =>
      partial.has(sourceOf(job)) && VERDICTS.includes(job.state) && !ran.has(keyOf(job)) && !succeeded.has(runOf(job)),
  );
}

function keyOf(job: Check): string {
  return `${sourceOf(job)} ${job.name}`;
}

function sourceOf({ workflow }: Check): string {
  return workflow ? `${workflow.file} ${workflow.event}` : '';
}

function runOf({ workflow }: Check): number {
  return workflow?.runId ?? 0;
}
