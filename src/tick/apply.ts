import { isFault } from '../github/errors.js';
import { runRefOf } from '../model/dispatch.js';
import { sameJson } from '../model/json.js';
import type { Change, ItemRun } from '../model/plan.js';
import { type ItemRecord, liveDispatch } from '../model/record.js';
import { createContext } from '../plan/context.js';
import { decisionFor } from '../plan/decision.js';
import { afterAction, type Result } from '../plan/outcome.js';
import { act, doChore } from './actions.js';
import { ItemWriter } from './item-writer.js';
import type { Observer } from './observer.js';
import { isOvertaken } from './record-writer.js';

interface Job {
  change: Change;
  writer: ItemWriter;
  /** What is to be stored once the action has been tried. */
  record: ItemRecord;
  result?: Result;
}

/**
 * Takes all the changes through each step together, so that a step is one request however many items there are.
 *
 * Returns the last step, not yet taken, so that it can share a request with the dashboard. The snapshot already shows
 * it as taken. Nothing is lost if it never is: the next tick derives the same writes from the record.
 */
export async function apply(observer: Observer, changes: readonly Change[]): Promise<() => Promise<void>> {
  const { snapshot, journal, session } = observer;
  const jobs = changes.map(
    (change): Job => ({ change, writer: new ItemWriter(observer, change.item), record: change.record }),
  );
  const isSound = ({ change }: Job): boolean => !snapshot.spoiled.has(change.item.number);
  const step = async (work: (job: Job) => Promise<unknown> | undefined): Promise<void> => {
    const attempt = async (job: Job): Promise<void> => {
      try {
        await work(job);
      } catch (error) {
        snapshot.spoiled.add(job.change.item.number);
        journal.fail(error, job.change.item.number);
      }
    };
    await Promise.all(jobs.filter(isSound).map(attempt));
  };

  const labels = changes.flatMap(({ additions }) =>
    additions.flatMap((write) => ('labels' in write ? write.labels : [])),
  );
  await step(({ change }) => Promise.all(change.chores.map((chore) => doChore(observer, chore))));
  await step(async ({ change }) => {
    if (change.saves && (await isOvertaken(observer, change.item))) snapshot.spoiled.add(change.item.number);
  });
  // Missing labels are created beside the records. If that fails, it fails the change that needs one.
  await Promise.all([
    step(({ change, writer }) => (change.saves ? writer.save(change.record) : undefined)),
    Promise.allSettled(labels.map((label) => observer.labelIds.of([label]))),
  ]);
  await step(({ change, writer }) => writer.write(change.additions));
  await step(async (job) => {
    const { action } = job.change;
    job.record = { ...job.record, outbox: [] };
    if (!action) return;
    job.result = await act(observer, job.record, action);
    job.record = afterAction(createContext(snapshot, observer.config, session.now()), job.record, action, job.result);
  });

  await Promise.all(jobs.filter((job) => !isSound(job) && !job.result).map((job) => cancelAnyway(observer, job)));

  const closings = new Map(jobs.filter(isSound).map((job) => [job, conclude(observer, job)]));
  snapshot.facts.forget('recheck');
  snapshot.facts.forget('reread');
  return () => step((job) => closings.get(job)?.());
}

/** A run must not go on spending because GitHub takes no write. Its cost, or a person's label, will show why it ended. */
async function cancelAnyway(observer: Observer, { change: { action, record } }: Job): Promise<void> {
  const reason = liveDispatch(record)?.cancelling;
  if (action?.kind === 'cancel' && (reason === 'capped' || reason === 'withdrawn')) await act(observer, record, action);
}

function conclude(observer: Observer, { change, writer, record, result }: Job): () => Promise<unknown> {
  const { journal, session } = observer;
  const decision = decisionFor(change, session.now(), result);
  if (decision) journal.decisions.push(decision);
  const saves = !sameJson(record, change.record);
  // A claim that was taken back must leave the issue's own label where it was.
  const removals = record.phase === change.record.phase ? change.removals : [];
  writer.assume(removals, saves ? record : undefined);
  return async () => {
    const [saved, removed] = await Promise.allSettled([saves && writer.save(record), writer.write(removals)]);
    // Its record or its issue was deleted as the agent started, and a pool that comes to rest would never find it.
    if (saved.status === 'rejected' && isFault(saved.reason, 'missing'))
      await cancelStrays(observer, startedBy(change, result));
    for (const outcome of [saved, removed]) if (outcome.status === 'rejected') throw outcome.reason;
  };
}

function startedBy({ item, action }: Change, result: Result | undefined): ItemRun[] {
  if (action?.kind !== 'start' || !result || !('started' in result)) return [];
  const run = { ...runRefOf(action.request), runId: result.started.runId };
  return [{ item: item.number, engine: action.engine, run }];
}

export async function cancelStrays({ engines, journal, session }: Observer, strays: readonly ItemRun[]): Promise<void> {
  const cancel = async ({ item, engine, run }: ItemRun): Promise<void> => {
    await engines[engine].cancel(run);
    await engines[engine].archive(run.session);
    const reason = 'Cancelled an agent that no record accounts for. Its cost is not booked.';
    journal.decisions.push({ number: item, title: '', reason, kind: 'other', at: session.now() });
  };
  await Promise.all(strays.map((stray) => cancel(stray).catch((error: unknown) => journal.fail(error, stray.item))));
}
