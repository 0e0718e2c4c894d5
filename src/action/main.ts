import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as core from '@actions/core';
import { type Inputs, parseInputs, WORKER_ACTIONS } from '../config/inputs.js';
import { tidy } from '../config/spellings.js';
import { messageOf } from '../model/errors.js';
import { MINUTE } from '../model/time.js';
import { systemTransport } from '../net/system.js';
import { renderCheckup } from '../report/checkup.js';
import { renderLedger } from '../report/ledger.js';
import { outputsOf, reportJson } from '../report/outputs.js';
import { renderFailure, renderSummary } from '../report/summary.js';
import { logLine } from '../report/text.js';
import { type Result, run } from '../tick/run.js';
import { type Log, Session } from '../tick/session.js';
import { cacheStore } from './cache.js';
import { readEnvironment } from './environment.js';

/** `ubuntu-slim` kills a job at 15 minutes. A run ends itself before that, unless `watch` asks for a longer one. */
const HARD_END_MINUTES = 14;
const LAST_TICK_MINUTES = 2;

const log: Log = {
  group: (name, work) => core.group(logLine(name), work),
  info: (line) => core.info(logLine(line)),
};

export async function main(env: NodeJS.ProcessEnv): Promise<void> {
  const [token, cursorApiKey] = [core.getInput('github-token'), core.getInput('cursor-api-key')];
  for (const secret of [token, cursorApiKey]) if (secret) core.setSecret(secret);
  try {
    const job = WORKER_ACTIONS.find((name) => name === tidy(core.getInput('action')));
    if (job) return await (await import('./worker.js')).workerMain(job, token, env);
    const inputs = parseInputs((name) => core.getInput(name, { trimWhitespace: false }), Date.now());
    const { scratch, ...environment } = readEnvironment(env);
    const transport = systemTransport(hardEndMs(inputs));
    const store = cacheStore(env, scratch);
    const { config, shard } = inputs;
    const session = new Session({ ...environment, token, cursorApiKey, config, shard, store, transport, log });
    await tell(await run(session, inputs), scratch, env);
  } catch (error) {
    core.setFailed(messageOf(error));
    await summarize(renderFailure(messageOf(error)), env);
  }
}

function hardEndMs({ watchMinutes }: Inputs): number {
  return Math.max(HARD_END_MINUTES, watchMinutes + LAST_TICK_MINUTES) * MINUTE;
}

async function tell(report: Result, scratch: string, env: NodeJS.ProcessEnv): Promise<void> {
  await mkdir(scratch, { recursive: true });
  const folder = await mkdtemp(join(scratch, 'run-'));
  const files = { report: join(folder, 'report.json'), ledger: join(folder, 'ledger.jsonl') };
  const { checkup, repository } = report;
  await writeFile(files.report, `${JSON.stringify({ ...reportJson(report), checkup }, undefined, 2)}\n`);
  await writeFile(files.ledger, renderLedger(report.ledger ?? new Map()));
  for (const [name, value] of Object.entries({ ...outputsOf(report), ...files })) core.setOutput(name, value);
  for (const warning of report.warnings) core.warning(logLine(warning));
  for (const error of report.errors) core.setFailed(logLine(error));
  await summarize(checkup ? renderCheckup(checkup, repository.url) : renderSummary(report), env);
}

async function summarize(markdown: string, env: NodeJS.ProcessEnv): Promise<void> {
  if (env.GITHUB_STEP_SUMMARY) await core.summary.addRaw(markdown, true).write();
}
