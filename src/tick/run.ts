import type { Action, Inputs } from '../config/inputs.js';
import type { Checkup } from '../model/checkup.js';
import { messageOf, UserError } from '../model/errors.js';
import type { Report } from '../model/report.js';
import type { Survey } from '../plan/plan.js';
import { findingLine } from '../report/checkup.js';
import { type CommandName, commandOf, storeCommand } from './commands.js';
import { doctor, setupWarnings } from './doctor.js';
import { dispatchTick } from './relay.js';
import { Session } from './session.js';
import { readConfig } from './site.js';
import { tick } from './tick.js';
import { mirrorOrder } from './variables.js';
import { warned, watch } from './watch.js';

const QUEUE: Survey = { issues: [] };
const REHEARSAL = { dryRun: true, survey: QUEUE };

/** `doctor` alone has a checkup. */
export type Result = Report & { checkup?: Checkup };

const ACTIONS: Record<Action, (session: Session, inputs: Inputs) => Promise<Result>> = {
  start: (session, inputs) => urge(session, 'start', inputs),
  resume: (session, inputs) => urge(session, 'resume', inputs),
  stop: (session, inputs) => halt(session, 'stop', inputs),
  pause: (session, inputs) => halt(session, 'pause', inputs),
  tick: async (session, { dryRun, watchMinutes }) =>
    dryRun ? (await tick(session, REHEARSAL)).report : watch(session, watchMinutes),
  status: (session) => status(session, QUEUE),
  doctor: (session) => examined(session),
};

/** Does what the inputs ask. It throws only where there is nothing to report. */
export async function run(session: Session, inputs: Inputs): Promise<Result> {
  const report = await ACTIONS[inputs.action](session, inputs);
  const writes = !inputs.dryRun && inputs.action !== 'status' && inputs.action !== 'doctor';
  if (writes) await session.index.saveIfChanged();
  return report;
}

/**
 * Shows what it can: what could not be read is a warning here, since nothing depended on it. Without a survey the
 * backlog is read only for a free slot, and the queue is otherwise the dashboard's.
 */
export async function status(session: Session, survey?: Survey): Promise<Report> {
  const { report } = await tick(session, { dryRun: true, survey });
  return warned({ ...report, errors: [] }, ...report.errors);
}

/** The findings take the place of the tick's own errors and warnings, which they account for. */
async function examined(session: Session): Promise<Result> {
  const { checkup, report } = await doctor(session);
  const lines = (severity: string): string[] =>
    checkup.findings.filter((finding) => finding.severity === severity).map(findingLine);
  if (!report) throw new UserError(lines('error').join('\n'));
  return { ...report, checkup, errors: lines('error'), warnings: lines('warning') };
}

/** The work is left to a `tick` run, which has its place in the concurrency group. */
async function urge(session: Session, action: CommandName, inputs: Inputs): Promise<Report> {
  const config = await readConfig(session);
  const command = commandOf(session, action, inputs.order);
  if (inputs.dryRun) {
    session.memory.rehearsed.push(command);
    const { report } = await tick(session, REHEARSAL);
    return warned(report, ...(await setupWarnings(session, report)));
  }
  const orders = await session.settings.log.group('Store the command', () => storeCommand(session, command));
  const warnings = await mirrorOrder(session, config, orders);
  const refusal = inputs.watchMinutes === 0 ? undefined : await dispatchTick(session);
  const inline = inputs.watchMinutes === 0 || refusal !== undefined;
  const survey = action === 'start' ? QUEUE : undefined;
  const report = inline
    ? await watch(session, inputs.watchMinutes)
    : { ...(await status(session, survey)), stored: action };
  return warned(report, refusal, ...warnings, ...(await setupWarnings(session, report)));
}

/** Nothing that is wrong with the config, the engine or the backlog can keep this from being stored. */
async function halt(session: Session, action: CommandName, inputs: Inputs): Promise<Report> {
  const command = commandOf(session, action, {});
  if (inputs.dryRun) {
    session.memory.rehearsed.push(command);
    return status(session);
  }
  const orders = await session.settings.log.group('Store the command', () => storeCommand(session, command));
  const refusal = inputs.watchMinutes === 0 ? undefined : await dispatchTick(session);
  const report = await status(session).catch(async (error: unknown) => {
    if (!(error instanceof UserError))
      throw new Error(`"${action}" is stored, but the pool's state could not be read. ${messageOf(error)}`);
    return warned(await status(new Session({ ...session.settings, config: '' })), error.message);
  });
  return warned({ ...report, stored: action }, refusal, ...(await mirrorOrder(session, report.config, orders)));
}
