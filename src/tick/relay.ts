import { dispatchWorkflow, recentRuns } from '../github/workflows.js';
import { messageOf } from '../model/errors.js';
import { mayRelay } from '../plan/heartbeat.js';
import type { Session } from './session.js';

/** Starts a `tick` run of this workflow. Answers with why it could not, if it could not. */
export async function dispatchTick({ github, settings }: Session): Promise<string | undefined> {
  const { workflow, log, transport } = settings;
  if (!workflow) return 'This run does not know its workflow.';
  try {
    const url = await dispatchWorkflow(github.client, workflow.file, workflow.ref, { action: 'tick' });
    log.info(`Dispatched the next tick run. ${url ?? ''}`);
    return undefined;
  } catch (error) {
    transport.signal.throwIfAborted();
    return `No tick run could be dispatched, so the pool depends on its schedule. ${messageOf(error)}`;
  }
}

/** A run's one successor. It waits as the concurrency group's pending run, and so survives this run's crash. */
export class Relay {
  warning: string | undefined;
  private sent = false;
  private askedEarly = false;

  constructor(private readonly session: Session) {}

  /** `proven` says that this run has ticked through to its end, which makes it no link in a chain of failures. */
  async send(proven: boolean): Promise<void> {
    const { github, settings } = this.session;
    if (this.sent || !settings.workflow || (this.askedEarly && !proven)) return;
    this.askedEarly = true;
    const runs = await recentRuns(github.client, settings.workflow.file).catch((error: unknown) => {
      settings.log.info(messageOf(error));
      return undefined;
    });
    const others = runs?.filter(({ id }) => id !== settings.workflow?.runId);
    if (others ? !mayRelay(others, proven) : !proven) return;
    this.warning = await dispatchTick(this.session);
    this.sent = this.warning === undefined;
  }
}
