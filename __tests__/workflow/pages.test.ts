import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import MarkdownIt from 'markdown-it';
import { ROOT } from '../support/process.js';
import { scenario } from '../support/scenario.js';
import { readText } from './documented.js';

const PAGES = ['.', 'docs']
  .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name)))
  .filter((path) => path.endsWith('.md'));

const markdown = new MarkdownIt({ html: true });
const tokensOf = (page: string) => markdown.parse(readText(page), {});

function anchorsOf(page: string): string[] {
  return tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) => content.toLowerCase().replace(/[^\w -]/g, ''))
    .map((words) => words.replaceAll(' ', '-'));
}

test.each(PAGES)('each link of %s within the repository leads somewhere', (page) => {
  const links = [...markdown.render(readText(page)).matchAll(/ (?:href|src)="(?!https?:)([^"]+)"/g)];
  const broken = links.flatMap(([, link]) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : link;
  });
  expect(broken).toEqual([]);
});

/** Every YAML block that is neither a workflow nor an issue's front matter. */
const CONFIGS = PAGES.flatMap((page) =>
  tokensOf(page)
    .filter(({ type, info, content }) => type === 'fence' && info === 'yaml' && !/^(jobs:|---)/m.test(content))
    .map(({ content, map }) => ({ place: `${page}:${map[0] + 1}`, config: content })),
);

test.each(CONFIGS)('the pool accepts the config at $place', async ({ config }) => {
  const { pool } = await scenario({ config });
  expect(await pool.tick()).toMatchObject({ state: 'stopped', errors: [], warnings: [] });
});
