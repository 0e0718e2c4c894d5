import { ConfigError } from '../config/parse.js';
import { isFault } from '../github/errors.js';
import { messageOf } from '../model/errors.js';
import type { Report } from '../model/report.js';
import { MINUTE } from '../model/time.js';
import { pauseMs } from '../plan/heartbeat.js';
import { keepCaps } from './caps.js';
import { QuotaMeter } from './quota-meter.js';
import { Relay } from './relay.js';
import type { Session } from './session.js';
import { type Ticked, tick } from './tick.js';

const MAX_FAILED_TICKS = 3;

/** Ticks for as long as a machine is at work and the time lasts, and leaves a successor if one still is. */
export async function watch(session: Session, minutes: number): Promise<Report> {
  if (minutes === 0) return tickAlone(session);
  const { signal } = session.settings.transport;
  const run = new Watch(session, session.now() + minutes * MINUTE);
  try {
    await run.toTheEnd();
  } catch (error) {
    run.failure = error;
  }
  const { report, failure, relay } = run;
  if (!report) throw signal.aborted ? signal.reason : failure;
  // What earlier ticks did is still reported. Being told to end is no failure, and every write is safe to cut short.
  if (signal.aborted) return warned(report, messageOf(signal.reason));
  return warned(failure === undefined ? report : { ...report, errors: [messageOf(failure)] }, relay.warning);
}

async function tickAlone(session: Session): Promise<Report> {
  try {
    return (await tick(session, { dryRun: false })).report;
  } catch (error) {
    if (error instanceof ConfigError) await keepCaps(session);
    throw error;
  }
}

class Watch {
  report: Report | undefined;
  /** What ended the last tick, if it did not come to a report. */
  failure: unknown;
  readonly relay: Relay;
  private readonly meter: QuotaMeter;
  private failures = 0;

  constructor(
    private readonly session: Session,
    private readonly deadline: number,
  ) {
    this.relay = new Relay(session);
    this.meter = new QuotaMeter(session.github.client.quotas);
  }

  async toTheEnd(): Promise<void> {
    const { session, relay, deadline } = this;
    for (;;) {
      const began = session.now();
      const { wakeAt, pollIntervalMs } = await this.tickOnce();
      if (wakeAt === undefined) return;
      await relay.send(false);
      const next = Math.max(began + pauseMs(this.meter.allowances(), pollIntervalMs, session.now()), wakeAt);
      if (Math.max(next, session.now()) < deadline) {
        await this.sleepUntil(next);
        continue;
      }
      await relay.send(this.failure === undefined && this.report?.errors.length === 0);
      // The successor knows nothing of this minute's requests, so a pool that needs most of them lets the minute pass.
      return this.sleepUntil(Math.max(deadline, pollIntervalMs > MINUTE / 2 ? session.now() + MINUTE : 0));
    }
  }

  private async tickOnce(): Promise<Omit<Ticked, 'report'>> {
    const { session } = this;
    try {
      const ticked = await tick(session, { dryRun: false, onWork: () => this.relay.send(false) });
      this.report = combined(this.report, ticked.report);
      this.failure = undefined;
      this.failures = 0;
      return ticked;
    } catch (error) {
      if (!(await this.goesOnAfter(error))) throw error;
      session.settings.log.info(messageOf(error));
      this.failure = error;
      // Nothing says that the machines are idle, so the tick is tried again.
      return { wakeAt: session.now(), pollIntervalMs: 0 };
    }
  }

  private async goesOnAfter(error: unknown): Promise<boolean> {
    if (error instanceof ConfigError) return keepCaps(this.session);
    return isFault(error, 'outage', 'rate') && ++this.failures < MAX_FAILED_TICKS;
  }

  private sleepUntil(time: number): Promise<void> {
    const { clock, signal } = this.session.settings.transport;
    return clock.sleep(Math.max(0, time - clock.now()), signal);
  }
}

export function warned(report: Report, ...warnings: (string | undefined)[]): Report {
  return {
    ...report,
    warnings: [...new Set([...report.warnings, ...warnings.filter((warning) => warning !== undefined)])],
  };
}

/** The state is the last tick's and the decisions are every tick's. An error that has since passed only warns. */
function combined(before: Report | undefined, next: Report): Report {
  if (!before) return next;
  const passed = before.errors.filter((error) => !next.errors.includes(error));
  const merged = { ...next, ticks: before.ticks + 1, decisions: [...before.decisions, ...next.decisions] };
  return warned(merged, ...before.warnings, ...passed);
}
