import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf } from '../model/errors.js';
import { MINUTE } from '../model/time.js';

/** Runs git, and answers with what it printed, less the last line end. */
export type Git = (...args: string[]) => Promise<string>;

const MAX_OUTPUT_BYTES = 256_000_000;
const TIME_LIMIT_MS = 10 * MINUTE;

const [NAME, EMAIL] = ['github-actions[bot]', '41898282+github-actions[bot]@users.noreply.github.com'];

/** The pool takes a commit by a person's account for a teammate's, whoever pushed it. */
export const BOT_IDENTITY = {
  GIT_AUTHOR_NAME: NAME,
  GIT_AUTHOR_EMAIL: EMAIL,
  GIT_COMMITTER_NAME: NAME,
  GIT_COMMITTER_EMAIL: EMAIL,
};

const RUNS_NO_CODE = { 'core.hooksPath': '/dev/null', 'core.fsmonitor': 'false', 'commit.gpgSign': 'false' };

/** Settings travel in the environment, so that a credential is neither stored nor shown in a command line. */
export function gitIn(cwd: string, env: NodeJS.ProcessEnv, settings: Record<string, string> = {}): Git {
  const entries = Object.entries({ ...RUNS_NO_CODE, ...settings });
  const config = entries.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  const variables = { ...Object.fromEntries(config), GIT_CONFIG_COUNT: `${entries.length}`, GIT_TERMINAL_PROMPT: '0' };
  const options = { cwd, env: { ...env, ...BOT_IDENTITY, ...variables }, maxBuffer: MAX_OUTPUT_BYTES };
  return async (...args) => {
    try {
      const { stdout } = await promisify(execFile)('git', args, { ...options, timeout: TIME_LIMIT_MS });
      return stdout.replace(/\n$/, '');
    } catch (error) {
      const said = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
      throw new Error(`git ${args[0]} failed: ${said}`, { cause: error });
    }
  };
}

/** The commit of a full ref name, if there is such a ref. */
export async function commitOf(git: Git, ref: string): Promise<string | undefined> {
  const lines = (await git('for-each-ref', '--format=%(objectname) %(refname)', ref)).split('\n');
  return lines.map((line) => line.split(' ')).find(([, name]) => name === ref)?.[0];
}

/** All that these commits add, in each of them and not only in the last: lines, file names and messages. */
export async function addedText(git: Git, head: string, known: string[]): Promise<string> {
  const patches = ['--patch', '--text', '--unified=0', '--no-ext-diff', '--no-textconv', '--diff-merges=combined'];
  const log = await git('log', ...patches, '--format=%w(0,1,1)%an %ae%n%B', head, '--not', ...known, '--');
  return log.replace(/^[-@].*/gm, '');
}
