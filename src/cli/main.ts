import { writeTemplates } from './init.js';

export async function main([command]: string[]): Promise<number> {
  if (command !== 'init') return 2;
  for (const { path, created } of await writeTemplates(process.cwd())) console.log(created ? 'Wrote' : 'Kept', path);
  return 0;
}
