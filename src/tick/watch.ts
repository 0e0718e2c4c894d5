import type { Quota } from '../github/client.js';
import { isFault } from '../github/errors.js';
import { messageOf } from '../model/errors.js';
import type { Report } from '../model/report.js';
import { MINUTE } from '../model/time.js';
import { type Allowance, pauseMs } from '../plan/heartbeat.js';
import { Relay } from './relay.js';
import type { Session } from './session.js';
import { type Ticked, tick } from './tick.js';

const MAX_FAILED_TICKS = 3;

/** Ticks for as long as a machine is at work and the time lasts, and leaves a successor if one still is. */
export async function watch(session: Session, minutes: number): Promise<Report> {
  const { clock, signal } = session.settings.transport;
  const deadline = clock.now() + minutes * MINUTE;
  const relay = new Relay(session);
  const meter = new QuotaMeter(session.github.client.quotas);
  let last: Ticked | undefined;
  let report: Report | undefined;
  let failures = 0;
  try {
    do {
      const began = clock.now();
      try {
        last = await tick(session, { dryRun: false });
        report = combined(report, last.report);
        failures = 0;
      } catch (error) {
        if (!isFault(error, 'outage', 'rate') || ++failures >= MAX_FAILED_TICKS || minutes === 0) throw error;
        session.settings.log.info(messageOf(error));
        report &&= { ...report, errors: [messageOf(error)] };
      }
      if (minutes === 0 || (failures === 0 && last?.wakeAt === undefined)) break;
      if (last) await relay.send(false);
      const next = Math.max(
        began + pauseMs(meter.allowances(), last?.pollIntervalMs ?? 0, clock.now()),
        last?.wakeAt ?? 0,
      );
      await clock.sleep(Math.max(0, Math.min(next, deadline) - clock.now()), signal);
      if (clock.now() >= deadline && failures === 0) await relay.send(true);
    } while (clock.now() < deadline || !report);
  } catch (error) {
    if (!report) throw error;
    // What earlier ticks did is still reported. Being told to end is no failure, and every write is safe to cut short.
    report = signal.aborted ? warned(report, messageOf(signal.reason)) : { ...report, errors: [messageOf(error)] };
  }
  return warned(report as Report, relay.warning);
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

/** Learns what a tick costs from how the allowances fall. */
class QuotaMeter {
  private readonly seen = new Map<string, { remaining: number; cost: number }>();

  constructor(private readonly quotas: ReadonlyMap<string, Quota>) {}

  allowances(): Allowance[] {
    return [...this.quotas].map(([name, quota]) => {
      const before = this.seen.get(name);
      const cost = before ? Math.max(0, before.remaining - quota.remaining) : 1;
      this.seen.set(name, { remaining: quota.remaining, cost });
      // The cheaper of the last two, so that one busy tick does not slow the quiet ones after it.
      return { ...quota, perTick: Math.min(cost, before?.cost ?? cost) };
    });
  }
}
