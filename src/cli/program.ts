/** The command line's grammar, from which the help is drawn too. */

import { type Command, Option } from 'commander';
import { ENGINES, type EngineName } from '../model/stage.js';
import { DAY, MINUTE } from '../model/time.js';
import type { Session } from '../tick/session.js';
import { type Answer, UsageError } from './answer.js';
import { readInputs, readIssueNumber, readSince } from './arguments.js';
import { dispatch, doctor, ledger, status, tick, why } from './commands.js';
import { repositoryRoot } from './environment.js';
import { init } from './init.js';
import { WORKFLOW_FILE } from './templates.js';

export const VERSION = '1.0.0';
/** The ceiling of a `--watch` that names no end. */
export const LONGEST_WATCH_MS = 7 * DAY;

export type GlobalOptions = { repo?: string; workflow: string; json?: boolean };

/** Where a command's work is carried out, and its answer printed. */
export interface Host {
  offline(answer: Answer): void;
  online(work: (session: Session) => Promise<Answer>): Promise<void>;
}

const BOUNDS: [name: string, value: string, meaning: string][] = [
  ['until', 'time', 'when to stop admitting issues, such as 8h, 3d or 2027-01-11T08:00Z'],
  ['budget-usd', 'amount', 'the most that the order may spend'],
  ['max-merges', 'count', 'the most pull requests that it may merge'],
  ['max-slots', 'count', 'issues in flight at once, 1 to 100'],
  ['only-label', 'label', 'take only issues that have this label too'],
];

const STEERING = {
  stop: 'admit no new issue, and finish those in flight',
  pause: 'start and merge nothing until resume',
  resume: 'go on after a pause',
};

const EPILOGUE = `
Environment:
  GH_TOKEN, GITHUB_TOKEN          the token; without either, "gh auth token"
  CURSOR_API_KEY                  needed by tick --live; optional otherwise
  GITHUB_API_URL, CURSOR_API_URL  other addresses for the two services

Exit codes: 0 done, 1 failed, 2 bad usage, 3 doctor found an error or why found no issue`;

export function defineProgram(program: Command, host: Host): void {
  program
    .name('agent-pool')
    .description("Keeps a pool of coding agents working through a repository's issues.")
    .version(VERSION)
    .option('-R, --repo <owner/name>', 'the repository (default: from the git remote)')
    .option('--workflow <file>', "the pool's workflow", WORKFLOW_FILE)
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', EPILOGUE);
  program
    .command('init')
    .description('write the workflow and a commented config; overwrites nothing')
    .addOption(new Option('--engine <name>', 'what runs the agents').choices(ENGINES).default('cursor'))
    .action(async ({ engine }: { engine: EngineName }) => host.offline(await init(await repositoryRoot(), engine)));
  defineQuestions(program, host);
  defineTick(program, host);
  defineOrders(program, host);
}

function defineQuestions(program: Command, { online }: Host): void {
  program
    .command('doctor')
    .description('check the set-up: will anything merge?')
    .action(() => online(doctor));
  program
    .command('status')
    .description('show what is in flight, what is next and what needs you')
    .action(() => online(status));
  program
    .command('why')
    .description('say where an issue stands, and why')
    .argument('<issue>', 'its number', readIssueNumber)
    .action((number: number) => online((session) => why(session, number)));
  program
    .command('ledger')
    .description("list the last order's agent runs with their cost")
    .option('--since <time>', 'from a date or a while ago, such as 2027-01-08 or 7d', readSince)
    .addOption(new Option('--all', 'from the beginning').conflicts('since'))
    .action(({ since, all }: { since?: number; all?: true }) => online((session) => ledger(session, all ? 0 : since)));
}

function defineTick(program: Command, { online }: Host): void {
  program
    .command('tick')
    .description('show what a tick would do or, with --live, do it from here')
    .option('--live', 'write to GitHub and start agents, under the current order')
    .option('--watch [minutes]', 'keep ticking while an agent or CI is at work')
    .action(({ live, watch }: { live?: true; watch?: string | true }) => {
      if (watch !== undefined && !live) throw new UsageError('--watch needs --live, since a dry tick changes nothing.');
      const inputs = readInputs({ watch: typeof watch === 'string' ? watch : '0', 'dry-run': String(!live) });
      const watchMinutes = watch === true ? LONGEST_WATCH_MS / MINUTE : inputs.watchMinutes;
      return online((session) => tick(session, { ...inputs, watchMinutes }));
    });
}

function defineOrders(program: Command, { online }: Host): void {
  const define = (action: string, description: string, bounds: typeof BOUNDS = []): void => {
    const command = program.command(action).description(description);
    for (const [name, value, meaning] of bounds) command.option(`--${name} <${value}>`, meaning);
    command.action((values: Record<string, string>) => {
      const typed = command.options.map((option) => [option.name(), values[option.attributeName()]]);
      const given = { action, ...Object.fromEntries(typed) };
      readInputs(given);
      return online((session) => dispatch(session, program.opts<GlobalOptions>().workflow, given));
    });
  };
  define('start', 'give the pool an order, through its workflow', BOUNDS);
  for (const [action, description] of Object.entries(STEERING)) define(action, description);
}
