import { isFault } from '../github/errors.js';
import { dispatchWorkflow, recentRuns } from '../github/workflows.js';
import { messageOf } from '../model/errors.js';
import { mayRelay } from '../plan/heartbeat.js';
import type { Session, Workflow } from './session.js';

const CHAIN_ENDED =
  'No tick run was dispatched, because the last runs failed or several are running at once. The schedule tries again. ' +
  "Check those runs' errors and the workflow's concurrency group.";

/** Starts a `tick` run of this workflow. Answers with why it could not, if it could not. */
export async function dispatchTick(session: Session): Promise<string | undefined> {
  const { workflow, transport } = session.settings;
  if (!workflow) return 'This run does not know its workflow.';
  try {
    await dispatch(session, workflow);
    return undefined;
  } catch (error) {
    transport.signal.throwIfAborted();
    return notDispatched(error);
  }
}

/** A run's one successor. It waits as the concurrency group's pending run, and so survives this run's crash. */
export class Relay {
  warning: string | undefined;
  /** `held` is a no that stands until this run has proved itself. */
  private state: 'due' | 'held' | 'sent' = 'due';

  constructor(private readonly session: Session) {}

  /** May be called at every tick: it asks GitHub again only after a failure that passes. */
  async send(proven: boolean): Promise<void> {
    const { github, settings } = this.session;
    const { workflow } = settings;
    if (!workflow || this.state === 'sent' || (this.state === 'held' && !proven)) return;
    try {
      const runs = await recentRuns(github.client, workflow.file);
      const others = runs.filter(({ id }) => id !== workflow.runId);
      const allowed = mayRelay(others, proven, settings.shard?.count ?? 1);
      if (allowed) await dispatch(this.session, workflow);
      this.state = allowed ? 'sent' : 'held';
      this.warning = allowed ? undefined : CHAIN_ENDED;
    } catch (error) {
      settings.transport.signal.throwIfAborted();
      if (!isFault(error, 'outage', 'rate')) this.state = 'held';
      this.warning = notDispatched(error);
    }
  }
}

async function dispatch({ github, settings }: Session, { file, ref }: Workflow): Promise<void> {
  const url = await dispatchWorkflow(github.client, file, ref, { action: 'tick' });
  settings.log.info(`Dispatched the next tick run. ${url ?? ''}`);
}

function notDispatched(error: unknown): string {
  return `No tick run could be dispatched, so the pool depends on its schedule. ${messageOf(error)}`;
}
