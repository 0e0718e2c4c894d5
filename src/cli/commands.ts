/** What each command does once its arguments have been read. */

import type { Inputs } from '../config/inputs.js';
import { isFault } from '../github/errors.js';
import { selectRepository } from '../github/repository.js';
import { dispatchWorkflow } from '../github/workflows.js';
import { hasError } from '../model/checkup.js';
import { enginesOf } from '../model/config.js';
import { UserError } from '../model/errors.js';
import type { Report } from '../model/report.js';
import { blocks, joined } from '../report/layout.js';
import { ledgerLines } from '../report/ledger.js';
import { reportJson } from '../report/outputs.js';
import { checkupText, ledgerText, reportText, whyText } from '../report/terminal.js';
import { explain } from '../report/why.js';
import { doctor as examine } from '../tick/doctor.js';
import { mayBeQueued, readItem, readLedger } from '../tick/inquiry.js';
import { run } from '../tick/run.js';
import type { Session } from '../tick/session.js';
import { readConfig } from '../tick/site.js';
import { type Answer, EXIT, UsageError } from './answer.js';
import type { Given } from './arguments.js';
import { survey } from './survey.js';

export async function doctor(session: Session): Promise<Answer> {
  const { checkup } = await examine(session);
  return { text: checkupText(checkup), json: [checkup], code: hasError(checkup) ? EXIT.no : EXIT.done };
}

export async function status(session: Session): Promise<Answer> {
  return reported(await survey(session, { issues: [] }));
}

export async function why(session: Session, number: number): Promise<Answer> {
  const [item, config] = await Promise.all([readItem(session, number), readConfig(session)]);
  // The dashboard's queue, which stands in for one that was not read, may still list an issue that has left it.
  const report =
    item && mayBeQueued(item, config)
      ? await survey(session, { issues: [number] })
      : { ...(await survey(session)), queue: undefined };
  const answer = explain(number, item, report);
  return { text: whyText(answer), json: [answer], code: item ? EXIT.done : EXIT.no };
}

export async function ledger(session: Session, since: number | undefined): Promise<Answer> {
  const lines = ledgerLines(await readLedger(session, since));
  return { text: ledgerText(lines), json: lines };
}

export async function tick(session: Session, inputs: Inputs): Promise<Answer> {
  // Such a tick would put an engine fault on the dashboard, and so pause the workflow's ticks too.
  if (!inputs.dryRun && !session.settings.cursorApiKey && enginesOf(await readConfig(session)).includes('cursor')) {
    throw new UsageError('--live needs CURSOR_API_KEY, since the config has stages that run on Cursor.');
  }
  const answer = reported(await run(session, inputs));
  return { ...answer, text: blocks(answer.text, inputs.dryRun && 'Nothing was written. Add --live to do this.') };
}

/** The workflow stores the command, so that it is on record under the name of whoever gave it. */
export async function dispatch(session: Session, workflow: string, given: Given): Promise<Answer> {
  const { reader, client } = session.github;
  const { name, url, defaultBranch } = await reader.read(selectRepository);
  const inputs = Object.fromEntries(
    Object.entries(given).flatMap(([input, value]) => (value?.trim() ? [[input, value.trim()]] : [])),
  );
  const runsUrl = `${url}/actions/workflows/${encodeURIComponent(workflow)}`;
  const runUrl = await dispatchWorkflow(client, workflow, defaultBranch, inputs).catch((cause: unknown) => {
    if (isFault(cause, 'missing')) {
      const remedy = 'Run "agent-pool init" and push what it writes, or give --workflow.';
      throw new UserError(`${name} has no workflow ${workflow} on ${defaultBranch}. ${remedy}`, { cause });
    }
    if (!isFault(cause, 'outage')) throw cause;
    throw new UserError(`The dispatch may not have arrived (${cause.said}). Look at ${runsUrl} before you repeat it.`);
  });
  return {
    text: joined('\n', `Dispatched "${inputs.action}" in ${name}. It takes effect when this runs:`, runUrl ?? runsUrl),
    json: [{ repository: name, workflow, inputs, url: runUrl ?? runsUrl }],
  };
}

function reported(report: Report): Answer {
  const code = report.errors.length > 0 ? EXIT.failed : EXIT.done;
  return { text: reportText(report), json: [reportJson(report)], code };
}
