import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { readArtifact } from '../engines/runner/artifacts.js';
import type { Usage } from '../model/engine.js';
import type { Worker } from './environment.js';
import { FILES, MAX_BUNDLE_BYTES, outcomeText, WORK_ARTIFACT } from './handover.js';

/** Both CLIs keep a conversation in one file, whose name ends in its id. */
const SESSION_FILE = /^(?:projects|sessions)\/.*([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.jsonl$/;

export interface Session {
  id: string;
  /** What its earlier runs used, which the CLI will count again. */
  total: Usage;
}

/** Puts the session that this job continues into the CLI's folder. A prompt stands alone, so it may be absent. */
export async function restoreSession({ job, github, log }: Worker, home: string): Promise<Session | undefined> {
  if (!job.afterRunId) return undefined;
  const files = await readArtifact(github.client, {
    run: job.afterRunId,
    name: WORK_ARTIFACT,
    files: [FILES.outcome, FILES.session],
    maxBytes: 2 * MAX_BUNDLE_BYTES,
  });
  const session = outcomeText.safeParse(files[FILES.outcome]?.toString()).data?.session;
  const [id, content] = [session && SESSION_FILE.exec(session.path)?.[1], files[FILES.session]];
  if (!session || !id || !content) {
    log.info(`The run ${job.afterRunId} has no session to continue, so a new one begins.`);
    return undefined;
  }
  await mkdir(dirname(join(home, session.path)), { recursive: true });
  await writeFile(join(home, session.path), content);
  return { id, total: session.total };
}

/** The main conversation's file. A sub-agent's sorts after it, or has another form of name. */
export async function readSession(home: string): Promise<{ path: string; text: string } | undefined> {
  const path = (await readdir(home, { recursive: true })).sort().find((name) => SESSION_FILE.test(name));
  return path === undefined ? undefined : { path, text: await readFile(join(home, path), 'utf8') };
}
