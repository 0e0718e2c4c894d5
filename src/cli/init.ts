import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { TEMPLATES } from './templates.js';

export interface Written {
  path: string;
  /** False when the file was there already, and was left as it is. */
  created: boolean;
}

/** Writes the workflow and a commented config under the repository's root. It overwrites nothing. */
export function writeTemplates(root: string): Promise<Written[]> {
  return Promise.all(
    Object.entries(TEMPLATES).map(async ([path, template]) => ({
      path,
      created: await create(join(root, path), await readFile(template)),
    })),
  );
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
