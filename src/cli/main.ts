import { Command, CommanderError } from 'commander';
import { messageOf } from '../model/errors.js';
import { HOUR } from '../model/time.js';
import { systemTransport } from '../net/system.js';
import { Session } from '../tick/session.js';
import { type Answer, EXIT, UsageError } from './answer.js';
import { readEnvironment } from './environment.js';
import { defineProgram, type GlobalOptions, LONGEST_WATCH_MS } from './program.js';
import { Progress, printable, printableJson } from './terminal.js';

/** Answers with the exit code. */
export async function main(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const program = new Command()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printable(text)) });
  let exitCode: number = EXIT.done;
  const print = ({ text, json, code = EXIT.done }: Answer): void => {
    const lines = program.opts<GlobalOptions>().json ? json.map(printableJson) : [printable(text)];
    for (const line of lines) console.log(line);
    exitCode = code;
  };
  defineProgram(program, {
    offline: print,
    online: async (work) => print(await inSession(program.opts<GlobalOptions>(), env, work)),
  });
  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    // Commander has printed its own complaint, or the help that was asked for.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    console.error(printable(`error: ${messageOf(error)}`));
    return error instanceof UsageError ? EXIT.usage : EXIT.failed;
  }
}

async function inSession(
  { repo, workflow }: GlobalOptions,
  env: NodeJS.ProcessEnv,
  work: (session: Session) => Promise<Answer>,
): Promise<Answer> {
  const environment = await readEnvironment(env, repo);
  const log = new Progress(process.stderr);
  const transport = systemTransport(LONGEST_WATCH_MS + HOUR);
  const session = new Session({ ...environment, actor: 'agent-pool', workflowFile: workflow, transport, log });
  return log.during(() => work(session));
}
