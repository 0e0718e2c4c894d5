import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Answer } from './answer.js';
import { TEMPLATES } from './templates.js';

const NEXT_STEPS = `Next:
  1. Store a Cursor API key as the repository secret CURSOR_API_KEY.
  2. Commit these files and push them to the default branch.
  3. Label an issue "ready", and run "agent-pool doctor".`;

/** Writes the workflow and a commented config under the repository's root. It overwrites nothing. */
export async function init(root: string): Promise<Answer> {
  const files = await Promise.all(
    Object.entries(TEMPLATES).map(async ([path, template]) => ({
      path,
      created: await create(join(root, path), await readFile(template)),
    })),
  );
  const lines = files.map(({ path, created }) => (created ? `Wrote ${path}.` : `Kept ${path}, which exists already.`));
  return { text: [...lines, '', NEXT_STEPS].join('\n'), json: [{ root, files }] };
}

async function create(path: string, content: Buffer): Promise<boolean> {
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
