import { digestOf } from '../model/issue.js';
import { isOpen } from '../model/order.js';
import type { Change, Plan } from '../model/plan.js';
import type { Decision, Report } from '../model/report.js';
import { LISTED_AFTER_MS } from '../model/snapshot.js';
import { ENGINES } from '../model/stage.js';
import { isActive } from '../plan/capacity.js';
import { decisionFor } from '../plan/decision.js';
import { plan as decide, preview, type Survey } from '../plan/plan.js';
import { apply, cancelStrays } from './apply.js';
import { Journal } from './journal.js';
import { Observer } from './observer.js';
import { publish } from './publish.js';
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

/** Each pass acts on what the last one freed. It takes about two for each merge, and a hundred slots can all be due. */
const MAX_PASSES = 250;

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
  let plan = first;
  // The pass that fills the last slot no longer has reason to look at the queue.
  let queue = plan.queue;
  let close = async (): Promise<void> => undefined;
  const applied = new Set<string>();
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    // What has been tried and has left things as they were is for the next tick to try again.
    const changes = plan.changes.filter((change) => !applied.has(signatureOf(change)));
    const planned = changes.flatMap((change) => decisionFor(change, session.now()) ?? []);
    if (pass === 0 || planned.length > 0) await log.group('Plan', async () => tell(session, planned, 'Nothing to do.'));
    if (dryRun) journal.decisions.push(...planned);
    if (dryRun || changes.length === 0) break;

    // A later pass no longer looks at what this one has started.
    for (const warning of plan.warnings) journal.warnings.add(warning);
    for (const change of changes) applied.add(signatureOf(change));
    plan = await log.group('Apply', async () => {
      const before = journal.decisions.length;
      close = await apply(observer, changes);
      tell(session, journal.decisions.slice(before), 'Brought labels and records up to date.');
      const next = decide(observer.snapshot, observer.config, session.now(), survey);
      if (next.needs.length + next.changes.length === 0 && next.end === undefined) return next;
      await close();
      close = async () => undefined;
      return planWithReads(observer, decide, survey);
    });
    queue = plan.queue ?? queue;
  }

  return log.group('Report', async () => {
    if (!dryRun) await cancelStrays(observer, plan.strays);
    if (!dryRun)
      await Promise.all([close(), publish(observer, reportOf(observer, { ...plan, queue }, dryRun), plan.end)]);
    remember(observer, plan, began);
    const report = reportOf(observer, { ...plan, queue }, dryRun);
    log.info(`The pool is ${report.state}. ${report.closed ?? ''}`);
    for (const { number, reason } of report.statuses) log.info(`#${number}: ${reason}`);
    return { report, wakeAt: plan.wakeAt, pollIntervalMs: pollIntervalOf(observer, plan) };
  });
}

/** Ends, because each round reads only what has not been tried, and there is only so much to ask for. */
async function planWithReads(observer: Observer, planner: typeof decide, survey: Survey | undefined): Promise<Plan> {
  for (;;) {
    const plan = planner(observer.snapshot, observer.config, observer.session.now(), survey);
    if (plan.needs.length === 0) return plan;
    await observer.load(plan.needs);
  }
}

/** Without what a mere try leaves behind in the record: its times and its count. */
function signatureOf({ record, additions, action, removals }: Change): string {
  const { item, phase, needs, outbox, triage, heard, requests, debts, opened, followUpsDue } = record;
  const last = record.dispatches.at(-1);
  const state = [item, phase, needs, outbox, triage, heard, requests, debts, opened, followUpsDue];
  return digestOf([state, last?.key, last?.runId, last?.end?.outcome, additions, action, removals]);
}

function tell({ settings: { log } }: Session, decisions: Decision[], otherwise: string): void {
  for (const { number, title, reason } of decisions) log.info(`#${number} ${title}: ${reason}`);
  if (decisions.length === 0) log.info(otherwise);
}

function pollIntervalOf({ engines }: Observer, { statuses }: Plan): number {
  const live = (engine: string): number => statuses.filter(({ dispatch }) => dispatch?.engine === engine).length;
  return Math.max(0, ...ENGINES.filter(live).map((engine) => engines[engine].pollIntervalMs(live(engine))));
}

function remember({ session: { memory }, snapshot }: Observer, plan: Plan, began: number): void {
  memory.ledger = plan.ledger;
  memory.troubles = plan.troubles;
  const heardAll = !snapshot.facts.anyFailed() && snapshot.spoiled.size === 0 && isOpen(snapshot.orders.order);
  if (heardAll) memory.listenedAt = began - LISTED_AFTER_MS;
  if (plan.queue) memory.holds = plan.holds;
  const busy = new Set([...plan.statuses.map(({ number }) => number), ...snapshot.spoiled]);
  for (const [number, item] of snapshot.facts.all('item')) {
    if (item?.stored && isActive(item.stored.value)) busy.add(number);
    else if (item && !busy.has(number)) memory.idle.set(number, item.updatedAt);
  }
  memory.active = [...busy];
}
