import { z } from 'zod';
import { selectPullsFrom } from '../engines/runner/published.js';
import { branchesFor } from '../engines/runner/title.js';
import { plain } from '../github/mutations.js';
import type { Selection } from '../github/reader.js';
import { at } from '../github/shapes.js';
import { clip } from '../model/clip.js';
import type { Worker } from './environment.js';
import type { Candidates } from './push.js';

const MAX_DESCRIPTION_CHARS = 10_000;

export function selectSubject(number: number): Selection<{ id: string; issue: string }> {
  return {
    name: 'IssueTitle',
    fields: 'id issue(number: $number) { title }',
    variables: { number: ['Int!', number] },
    shape: z.object({ id: z.string(), issue: at('title', z.string()) }),
  };
}

/** Where the work may go. The pool would take an earlier round's pull request from the same name for this one's. */
export async function candidatesFor({ job, runId, github }: Worker): Promise<Candidates> {
  if (job.branch) return { branches: [job.branch], continues: true };
  const [usual, own] = branchesFor(job.item, runId);
  const used = (await github.reader.read(selectPullsFrom(usual))).length > 0;
  return { branches: used ? [own] : [usual, own], continues: false };
}

/** Opens the branch's pull request, unless it has had one: a person who closed that one meant it. */
export async function openPull({ job, github, runUrl }: Worker, branch: string, message: string): Promise<void> {
  const { reader, writer } = github;
  if ((await reader.read(selectPullsFrom(branch))).length > 0) return;
  const { id, issue } = await reader.read(selectSubject(job.item));
  const body = `Closes #${job.item}\n\nFrom [the ${job.engine} agent](${runUrl}):\n\n${asCode(message)}\n`;
  const input = { repositoryId: id, headRefName: branch, baseRefName: job.base, title: issue, body };
  await writer.write(plain('createPullRequest', input));
}

/** In a code block an agent's words close no issue and notify nobody. */
function asCode(text: string): string {
  const lines = clip(text.trim() || 'It left no message.', MAX_DESCRIPTION_CHARS).split(/\r\n?|\n/);
  return lines.map((line) => `    ${line}`).join('\n');
}
