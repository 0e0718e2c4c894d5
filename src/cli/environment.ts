import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { z } from 'zod';
import { GITHUB_COM_API, REPOSITORY_NAME, servicesSchema, variable } from '../config/variables.js';
import { quoted } from '../model/clip.js';
import { messageOf } from '../model/errors.js';
import { SECOND } from '../model/time.js';
import type { Settings } from '../tick/session.js';
import { UsageError } from './answer.js';

const optionalText = variable(z.string().optional());
const environmentSchema = servicesSchema.extend({
  GH_TOKEN: optionalText,
  GITHUB_TOKEN: optionalText,
  CURSOR_API_KEY: optionalText,
});

/** `https://host/owner/name`, `ssh://git@host:22/owner/name.git` or `git@host:owner/name.git` */
const REMOTE = /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?([\w.-]+)(?::\d+)?[:/]\/?([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/i;
/** A host without a dot is an alias in an ssh config, and so is one such as `github.com-work`. */
const MAY_BE_GITHUB_COM = /^[^.]+$|(?:^|\.)github\.com(?:-|$)/i;
/** Long enough to unlock a keychain. */
const PROGRAM_TIMEOUT_MS = 60 * SECOND;

export type Environment = Pick<Settings, 'repository' | 'apiUrl' | 'token' | 'cursorApiUrl' | 'cursorApiKey'>;

export async function readEnvironment(env: NodeJS.ProcessEnv, repo: string | undefined): Promise<Environment> {
  const { data, error } = environmentSchema.safeParse(env);
  if (!data) throw new UsageError(`An environment variable is not as expected.\n${z.prettifyError(error)}`);
  const apiUrl = data.GITHUB_API_URL;
  return {
    apiUrl,
    repository: await findRepository(repo?.trim(), apiUrl),
    token: data.GH_TOKEN ?? data.GITHUB_TOKEN ?? (await tokenFromGh(apiUrl)),
    cursorApiUrl: data.CURSOR_API_URL,
    cursorApiKey: data.CURSOR_API_KEY,
  };
}

/** Outside a git repository, the current folder is about to become one. */
export function repositoryRoot(): Promise<string> {
  return outputOf('git', 'rev-parse', '--show-toplevel').catch(() => process.cwd());
}

async function findRepository(given: string | undefined, apiUrl: string): Promise<string> {
  if (given !== undefined && REPOSITORY_NAME.test(given)) return given;
  const [, host, repository] = REMOTE.exec(given ?? (await remoteAddress())) ?? [];
  if (!host || !repository) {
    // A remote's address can hold a password, so it is never shown.
    const what = given === undefined ? "The git remote's address" : `--repo ${quoted(given)}`;
    throw new UsageError(`${what} names no GitHub repository. Give --repo owner/name.`);
  }
  if (apiUrl === GITHUB_COM_API && !MAY_BE_GITHUB_COM.test(host)) {
    throw new UsageError(`${repository} is on ${host}. Set GITHUB_API_URL to its API, or give --repo owner/name.`);
  }
  return repository;
}

/** The current branch's remote, or else `origin`. This asks no server. */
function remoteAddress(): Promise<string> {
  return outputOf('git', 'ls-remote', '--get-url').catch((cause: unknown) => {
    throw new UsageError('This folder has no git remote. Run this in a clone, or give --repo owner/name.', { cause });
  });
}

/** Only the token of the host that is about to be asked. */
async function tokenFromGh(apiUrl: string): Promise<string> {
  const host = new URL(apiUrl).hostname.replace(/^api\./, '');
  try {
    return await outputOf('gh', 'auth', 'token', '--hostname', host);
  } catch (error) {
    const said = messageOf(error).trim().split('\n').at(-1);
    throw new UsageError(`There is no token for ${host} (${said}). Set GH_TOKEN, or run "gh auth login".`);
  }
}

async function outputOf(program: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { timeout: PROGRAM_TIMEOUT_MS });
  return stdout.trim();
}
