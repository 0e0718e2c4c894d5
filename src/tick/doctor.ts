import { isFault } from '../github/errors.js';
import { readWorkflowState } from '../github/setup.js';
import type { Checkup } from '../model/checkup.js';
import { enginesOf, modelsOf } from '../model/config.js';
import { EngineError } from '../model/engine.js';
import { messageOf, UserError } from '../model/errors.js';
import type { Report } from '../model/report.js';
import type { EngineCheck, Setup } from '../model/setup.js';
import type { EngineName } from '../model/stage.js';
import { diagnose, diagnoseAccess } from '../plan/doctor/checks.js';
import { findingLine } from '../report/checkup.js';
import { Session } from './session.js';
import { SetupReader } from './setup.js';
import { readConfig } from './site.js';
import { tick } from './tick.js';

export interface Examined {
  checkup: Checkup;
  /** Of the dry tick that showed the queue. Absent when none could be planned. */
  report?: Report;
}

/** A command and its tick come upon these faults themselves, and say so. */
const TOLD_ELSEWHERE = ['troubles', 'variables'];

/** Only reads. A fault of any kind is a finding. */
export async function doctor(given: Session): Promise<Examined> {
  let surveyed: Surveyed;
  try {
    surveyed = await survey(given);
  } catch (error) {
    given.settings.transport.signal.throwIfAborted();
    return { checkup: diagnoseAccess(await new SetupReader(given).access(), messageOf(error)) };
  }
  const { session, report, configFault } = surveyed;
  const setup = await session.settings.log.group('Examine the set-up', () => examine(session, report));
  return { checkup: diagnose({ ...setup, configFault }), report };
}

/** What `doctor` would say of the repository, for the price of one request beside a tick that has been made. */
export async function setupWarnings(session: Session, report: Report): Promise<string[]> {
  if (session.settings.transport.signal.aborted) return [];
  const { findings } = diagnose(await new SetupReader(session).setup(report));
  return findings.filter(({ check }) => !TOLD_ELSEWHERE.includes(check)).map(findingLine);
}

interface Surveyed {
  session: Session;
  report: Report;
  configFault?: string;
}

async function survey(given: Session): Promise<Surveyed> {
  const configFault = await readConfig(given).then(
    () => undefined,
    (error: unknown) => {
      if (error instanceof UserError) return error.message;
      throw error;
    },
  );
  const session = configFault === undefined ? given : new Session({ ...given.settings, config: '' });
  const { report } = await tick(session, { dryRun: true, survey: { issues: [] } });
  return { session, report, configFault };
}

async function examine(session: Session, report: Report): Promise<Setup> {
  // What the dry tick has just met is this run's own trouble, and the engines are asked about it directly.
  const lasting = Object.entries(report.troubles).filter(([, { message }]) => !report.errors.includes(message));
  const [setup, engines, workflow] = await Promise.all([
    new SetupReader(session).setup({ ...report, troubles: Object.fromEntries(lasting) }),
    askEngines(session, report),
    askWorkflow(session),
  ]);
  const denied = [...setup.access.denied, ...workflow.denied];
  // The tick's errors are failed reads, unless a finding of its own accounts for them.
  const explained = setup.base === null || [...engines.values()].some(({ fault }) => fault);
  const unread = new Set([...setup.unread, ...workflow.unread, ...(explained ? [] : report.errors)]);
  // A terminal need not have the key: it is the workflow that must.
  if (!setup.inWorkflow && !session.settings.cursorApiKey) engines.delete('cursor');
  return {
    ...setup,
    engines,
    workflowState: workflow.state,
    access: { ...setup.access, denied },
    unread: denied.length > 0 ? [] : [...unread],
  };
}

async function askEngines(session: Session, { config, repository }: Report): Promise<Map<EngineName, EngineCheck>> {
  const answers = enginesOf(config).map(async (name): Promise<[EngineName, EngineCheck]> => {
    try {
      return [name, { warnings: await session.engines(repository)[name].check(modelsOf(config, name)) }];
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      return [name, { warnings: [], fault: error }];
    }
  });
  return new Map(await Promise.all(answers));
}

/** This read is also the probe of the `actions` permission. A file that is missing shows among the workflows. */
async function askWorkflow(session: Session): Promise<{ state?: string; denied: string[]; unread: string[] }> {
  const { github, workflowFile } = session;
  const nothing = { denied: [], unread: [] };
  try {
    return { ...nothing, state: workflowFile && (await readWorkflowState(github.client, workflowFile)) };
  } catch (error) {
    if (isFault(error, 'forbidden')) return { ...nothing, denied: ['actions'] };
    return isFault(error, 'missing') ? nothing : { ...nothing, unread: [messageOf(error)] };
  }
}
