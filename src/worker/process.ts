import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { SECOND } from '../model/time.js';

export interface Invocation {
  argv: string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
  stdin?: string;
}

/** The outputs are cut to their ends, where a program's answer or its error is. */
export interface Exit {
  ok: boolean;
  stdout: string;
  stderr: string;
}

const KEPT_CHARS = 2_000_000;
/** A cancelled step is killed after ten seconds, and the hand-over has to be written before that. */
const GRACE_MS = 2 * SECOND;

/** Runs a program until it ends or `stop` aborts. Whatever it started in its process group ends with it. */
export async function runProgram({ argv, env, cwd, stdin }: Invocation, stop: AbortSignal): Promise<Exit> {
  const [program = '', ...args] = argv;
  const child = spawn(program, args, { env, cwd, detached: true });
  await once(child, 'spawn');
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      output[name] += text;
      if (output[name].length > 2 * KEPT_CHARS) output[name] = output[name].slice(-KEPT_CHARS);
    });
  }
  // A program need not read its input, and then closes the pipe.
  child.stdin.on('error', () => child.stdin.destroy()).end(stdin);

  const [exited, closed] = [once(child, 'exit'), once(child, 'close')];
  const afterGrace = (): Promise<unknown> => new Promise((resolve) => setTimeout(resolve, GRACE_MS).unref());
  await Promise.race([exited, stop.aborted || once(stop, 'abort')]);
  signalGroup(child.pid, 'SIGTERM');
  await Promise.race([closed, afterGrace()]);
  signalGroup(child.pid, 'SIGKILL');
  const [code] = await exited;
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  return { ok: code === 0, ...output };
}

function signalGroup(leader: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (leader) process.kill(-leader, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
