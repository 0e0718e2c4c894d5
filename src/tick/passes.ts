import type { Plan } from '../model/plan.js';
import type { Decision } from '../model/report.js';
import { signatureOf } from '../plan/change.js';
import { decisionFor } from '../plan/decision.js';
import { plan as decide, type Survey } from '../plan/plan.js';
import { apply } from './apply.js';
import type { Observer } from './observer.js';
import type { Session } from './session.js';

interface Applied {
  /** The last one made. */
  plan: Plan;
  /** From the last plan that looked at it. */
  queue: Plan['queue'];
  /** The last writes, which are left to share a request with the dashboard. */
  close(): Promise<void>;
}

/** Each pass acts on what the last one freed. It takes about two for each merge, and a hundred slots can all be due. */
const MAX_PASSES = 250;

/** Applies a plan and plans again, until nothing new is left to do. A dry run only tells the first plan. */
export async function applyInPasses(
  observer: Observer,
  first: Plan,
  { dryRun, survey }: { dryRun: boolean; survey?: Survey },
): Promise<Applied> {
  const { session, journal } = observer;
  const { log } = session.settings;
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
  return { plan, queue, close };
}

/** Ends, because each round reads only what has not been tried, and there is only so much to ask for. */
export async function planWithReads<T extends Pick<Plan, 'needs'>>(
  observer: Observer,
  planner: (...args: Parameters<typeof decide>) => T,
  survey?: Survey,
): Promise<T> {
  for (;;) {
    const plan = planner(observer.snapshot, observer.config, observer.session.now(), survey);
    if (plan.needs.length === 0) return plan;
    await observer.load(plan.needs);
  }
}

function tell({ settings: { log } }: Session, decisions: Decision[], otherwise: string): void {
  for (const { number, title, reason } of decisions) log.info(`#${number} ${title}: ${reason}`);
  if (decisions.length === 0) log.info(otherwise);
}
