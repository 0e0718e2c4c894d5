// npm run demo [-- FOLDER]: the bundle drains a backlog in the simulated world. FOLDER gets the pages as Markdown.
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { MINUTE } from '../../src/model/time.js';
import { runAction } from '../support/process.js';
import { START } from '../world/clock.js';
import type { Cue } from '../world/cursor/behaviour.js';
import { createWorld } from '../world/world.js';
import { BACKLOG, ORDER, withOffspring } from './backlog.js';
import { columns, forTerminal, paint } from './terminal.js';
import { surprises } from './verdict.js';

const WATCH_MINUTES = 30;
const MAX_RUNS = 20;
const COLOURS = { started: 'cyan', merged: 'green', blocked: 'red', other: 'reset' } as const;

const [folder] = parseArgs({ allowPositionals: true }).positionals;
const world = await createWorld({ ci: [{ jobs: [{ durationMs: 4 * MINUTE }] }] });
const { github, cursor, clock } = world;
const dashboard = () => github.issues('agent-pool')[0].body;

function introduce() {
  console.log(paint('bold', 'agent-pool: a simulation'));
  console.log('The real bundle runs against a simulated GitHub and Cursor, on a virtual clock.');
  console.log('The agents and their costs are scripted. Nothing leaves this machine.\n');
  console.log(paint('bold', 'The backlog'));
  console.log(
    columns(BACKLOG.map(({ title, labels, note = '' }, index) => [`#${index + 1}`, title, labels.join(' '), note])),
  );
  const bounds = Object.entries(ORDER).map(([name, value]) => `${name}: ${value}`);
  console.log(paint('bold', `The maintainer presses start (${bounds.join(', ')})`));
}

/** Plays the agents, and the maintainer who answers a question a few minutes after it is asked. */
function play({ item, stage, nth }: Cue) {
  const story = BACKLOG[item - 1] ?? withOffspring(BACKLOG).find(({ title }) => title === github.issue(item).title);
  const answer = stage === 'refine' && nth === 1 ? story?.answer : undefined;
  if (answer) clock.after(8 * MINUTE, () => github.comment(item, answer));
  const turns = [story?.agents?.[stage]].flat();
  return turns[nth - 1] ?? turns.at(-1);
}

async function act(inputs: Record<string, unknown>, runId?: number) {
  const env = { GITHUB_RUN_ID: runId?.toString() };
  const ended = await runAction(world, { watch: WATCH_MINUTES, ...inputs }, { env });
  if (ended.code !== 0) throw new Error(`The action failed:\n${ended.stdout}${ended.stderr}`);
  return ended;
}

/** Plays GitHub's part: runs each tick that the pool dispatches, one at a time, until it dispatches no more. */
async function followRelay() {
  let last = await act({ action: 'start', ...ORDER });
  for (let index = 0; index < MAX_RUNS; index++) {
    const run = github.dispatches('agent-pool.yml')[index];
    if (!run) break;
    github.startRun(run);
    const ended = await act(run.inputs, run.id);
    github.finishRun(run);
    for (const { at, kind, number, reason } of ended.report.decisions) {
      console.log(`  ${paint('dim', at.slice(11, 16))}  ${paint(COLOURS[kind], `#${number}  ${reason}`)}`);
    }
    // The last run of a relay finds the pool stopped already, and has nothing to tell.
    if (last.outputs.state !== 'stopped') last = ended;
  }
  return last;
}

async function save(pages: Record<string, string>, to: string) {
  const path = resolve(process.env.INIT_CWD ?? '', to);
  await mkdir(path, { recursive: true });
  for (const [name, text] of Object.entries(pages)) await writeFile(join(path, name), text);
  console.log(`Wrote ${Object.keys(pages).join(', ')} to ${path}.`);
}

try {
  for (const { title, body, labels } of BACKLOG) github.createIssue({ title, body, labels });
  cursor.script = play;
  let midRun = '';
  clock.after(28 * MINUTE, () => {
    midRun = dashboard();
  });

  introduce();
  const { summary, outputs } = await followRelay();
  console.log(`\n${paint('bold', 'The job summary of the run that finished the work')}\n\n${forTerminal(summary)}\n`);
  const pages = { 'dashboard-running.md': midRun, 'dashboard-final.md': dashboard(), 'summary.md': summary };
  if (folder) await save(pages, folder);

  const faults = surprises(world, BACKLOG);
  if (outputs.state !== 'stopped') faults.push(`The pool is ${outputs.state}, not stopped.`);
  if (faults.length > 0) {
    console.error(`The simulation did not end as expected:\n${faults.join('\n')}`);
    process.exitCode = 1;
  } else {
    const minutes = Math.round((clock.now() - START) / MINUTE);
    console.log(paint('green', `Every issue ended as expected, after ${minutes} simulated minutes.`));
  }
} finally {
  await world.close();
}
