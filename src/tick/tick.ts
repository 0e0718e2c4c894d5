import type { Plan } from '../model/plan.js';
import type { Report } from '../model/report.js';
import { ENGINES } from '../model/stage.js';
import { plan as decide, preview, type Survey } from '../plan/plan.js';
import { cancelStrays } from './apply.js';
import { Journal } from './journal.js';
import { Observer } from './observer.js';
import { applyInPasses, planWithReads } from './passes.js';
import { publish } from './publish.js';
import { remember } from './remember.js';
import { reportOf } from './report.js';
import type { Session } from './session.js';

export interface TickOptions {
  dryRun: boolean;
  survey?: Survey;
  /** Called as soon as a machine is seen to be at work. */
  onWork?(): Promise<void>;
}

export interface Ticked {
  report: Report;
  /** When another tick is worth its cost; absent when only people are awaited. */
  wakeAt?: number;
  /** The shortest pause that keeps the polls of the live runs within the engines' rate limits. */
  pollIntervalMs: number;
}

/** Observe, plan, apply, report. A dry run is the same plan without apply. */
export async function tick(session: Session, { dryRun, survey, onWork }: TickOptions): Promise<Ticked> {
  const { log, transport } = session.settings;
  const journal = new Journal(transport.signal);
  const began = session.now();
  const [observer, first] = await log.group('Observe', async () => {
    const opened = await Observer.open(session, journal);
    return [opened, await planWithReads(opened, dryRun ? preview : decide, survey)] as const;
  });
  if (first.wakeAt !== undefined) await onWork?.();
  const { plan, queue, close } = await applyInPasses(observer, first, { dryRun, survey });

  return log.group('Report', async () => {
    if (!dryRun) {
      await cancelStrays(observer, plan.strays);
      await Promise.all([close(), publish(observer, reportOf(observer, { ...plan, queue }, dryRun), plan.end)]);
    }
    remember(observer, plan, began);
    const report = reportOf(observer, { ...plan, queue }, dryRun);
    log.info(`The pool is ${report.state}. ${report.closed ?? ''}`);
    for (const { number, reason } of report.statuses) log.info(`#${number}: ${reason}`);
    return { report, wakeAt: plan.wakeAt, pollIntervalMs: pollIntervalOf(observer, plan) };
  });
}

function pollIntervalOf({ engines }: Observer, { statuses }: Plan): number {
  const live = (engine: string): number => statuses.filter(({ dispatch }) => dispatch?.engine === engine).length;
  return Math.max(0, ...ENGINES.filter(live).map((engine) => engines[engine].pollIntervalMs(live(engine))));
}
