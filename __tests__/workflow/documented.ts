import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { ROOT } from '../support/process.js';

export function readText(path: string): string {
  return readFileSync(join(ROOT, path), 'utf8');
}

/** The YAML blocks of a page that are whole workflows. */
export function workflowsIn(page: string): string[] {
  return new MarkdownIt()
    .parse(readText(page), {})
    .filter(({ type, info, content }) => type === 'fence' && /^ya?ml$/.test(info) && /^jobs:/m.test(content))
    .map(({ content }) => content);
}

/** GitHub has the key `cache-mode`, and act, actionlint and the published parser do not know it yet. */
export function forLocalTools(workflow: string): string {
  return workflow.replace(/^ *cache-mode: read\n/m, '');
}

export const [README_WORKFLOW] = workflowsIn('README.md');

/** This repository's own workflows, the ones that it ships and the ones that its pages show. */
export function allWorkflows(): { source: string; text: string }[] {
  const inside = readdirSync(ROOT)
    .filter((name) => ['.github', 'docs', 'examples', 'src'].includes(name))
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, `${path}`)));
  return [...readdirSync(ROOT), ...inside].flatMap((path) => {
    if (path.endsWith('.md')) return workflowsIn(path).map((text, index) => ({ source: `${path}-${index + 1}`, text }));
    return /\.ya?ml$/.test(path) && /^jobs:/m.test(readText(path))
      ? [{ source: path, text: forLocalTools(readText(path)) }]
      : [];
  });
}
