import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RESULT_FILE, type Result } from '../engines/runner/result.js';
import { GitHubError } from '../github/errors.js';
import { dispatchWorkflow } from '../github/workflows.js';
import { MAX_MESSAGE_CHARS, readAnswer } from '../model/answers.js';
import { messageOf } from '../model/errors.js';
import { pushesCode } from '../model/stage.js';
import { blocked, faultOf, notBegun } from './endings.js';
import type { Worker } from './environment.js';
import { checkedFile, FILES, MAX_BUNDLE_BYTES, readOutcome, WORK_ARTIFACT } from './handover.js';
import { candidatesFor, openPull } from './pull.js';
import { pushBundle, Unreachable } from './push.js';

/** `action: publish`: takes the `work` job's artifact as untrusted input, and leaves the result that the pool reads. */
export async function publish(worker: Worker): Promise<Result> {
  const { job, folders, github, log } = worker;
  const received = await receive(worker);
  const result = pushesCode(job.stage) && received.state !== 'cancelled' ? await deliver(worker, received) : received;
  await mkdir(folders.result, { recursive: true });
  await writeFile(join(folders.result, RESULT_FILE), JSON.stringify(result));
  if (job.pool) {
    await dispatchWorkflow(github.client, job.pool.file, job.pool.ref, { action: 'tick' }).catch((error: unknown) =>
      log.warn(`The pool was not woken, and finds this result at its next tick. ${messageOf(error)}`),
    );
  }
  return result;
}

async function receive({ folders, env, runUrl, secrets, log }: Worker): Promise<Result> {
  try {
    const outcome = await readOutcome(folders.handover);
    if (outcome) {
      const { state, usage, text, fault } = outcome;
      const said = text && secrets.redact(text).slice(-MAX_MESSAGE_CHARS);
      return { state, usage, text: said, fault: fault && faultOf(fault.kind, secrets.redact(fault.message)) };
    }
  } catch (error) {
    log.warn(`The artifact ${WORK_ARTIFACT} is refused. ${messageOf(error)}`);
    return { state: 'failed', usage: {} };
  }
  if (env.AGENT_STEP === 'skipped') return notBegun('setup', `A step before the agent failed. See ${runUrl}.`);
  const lost = `The agent's job handed nothing over: it lost its runner, or ${WORK_ARTIFACT} did not arrive. See ${runUrl}.`;
  return { state: 'failed', usage: {}, fault: faultOf('outage', lost) };
}

async function deliver(worker: Worker, result: Result): Promise<Result> {
  const { job, folders, log, secrets } = worker;
  let branch: string | undefined;
  try {
    const bundle = await checkedFile(folders.handover, FILES.commits, MAX_BUNDLE_BYTES);
    branch = bundle && (await pushBundle(worker, bundle, await candidatesFor(worker)));
  } catch (error) {
    // First the place, since the pool keeps only the beginning of a reason.
    const place = `Its work was not pushed, and is in the artifact ${WORK_ARTIFACT} of ${worker.runUrl}.`;
    const reason = `${place} ${secrets.redact(messageOf(error))}`;
    log.warn(reason);
    if (!(error instanceof Unreachable || error instanceof GitHubError)) return blocked(result.usage, reason);
    const remedy = 'Check the secret AGENT_POOL_TOKEN, unless GitHub was down.';
    return { state: 'failed', usage: result.usage, fault: faultOf('setup', `${remedy} ${reason}`) };
  }
  if (branch) log.info(`Pushed to ${branch}.`);
  const head = branch ?? job.branch;
  if (head && isDone(result)) {
    await openPull(worker, head, result.text ?? '').catch((error: unknown) =>
      log.warn(`The pull request was not opened. Check the secret AGENT_POOL_TOKEN. ${messageOf(error)}`),
    );
  }
  return { ...result, branch };
}

function isDone({ state, text }: Result): boolean {
  const reading = readAnswer('implement', text);
  return state === 'finished' && !('answer' in reading && reading.answer.verdict === 'blocked');
}
