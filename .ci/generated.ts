import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { configJsonSchema } from '../src/config/schema.js';

interface Schema {
  description?: string;
  default?: unknown;
  enum?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
}

export function pathOf(file: string): URL {
  return new URL(`../${file}`, import.meta.url);
}

/** What each generated file should hold, by its path. */
export function generatedFiles(): Record<string, string> {
  const schema = configJsonSchema();
  const action = parse(readFileSync(pathOf('action.yml'), 'utf8'));
  const tables: Record<string, string> = {
    inputs: table(
      ['Input', 'Meaning', 'Default'],
      Object.entries<Schema>(action.inputs).map(([name, input]) => [
        code(name),
        input.description,
        code(input.default),
      ]),
    ),
    outputs: table(
      ['Output', 'Meaning'],
      Object.entries<Schema>(action.outputs).map(([name, output]) => [code(name), output.description]),
    ),
    keys: table(['Key', 'Meaning', 'Default'], keyRows(schema as Schema, '')),
  };
  const page = readFileSync(pathOf('docs/configuration.md'), 'utf8').replace(
    /(?<=<!-- generated:(\w+) -->\n)[\s\S]*?(?=<!-- \/generated -->)/g,
    (_, name: string) => `\n${tables[name]}\n\n`,
  );
  return { 'agent-pool.schema.json': `${JSON.stringify(schema, undefined, 2)}\n`, 'docs/configuration.md': page };
}

/** The labels have a table of their own, and every stage has the keys of `default`. */
function keyRows({ properties = {}, additionalProperties: each }: Schema, prefix: string): (string | undefined)[][] {
  const named = typeof each === 'object' ? { '<name>': each } : properties;
  return Object.entries(named).flatMap(([name, key]) => {
    const path = prefix + name;
    if (name === '$schema' || /^(labels\.(?!preset)|stages\.(?!default))/.test(path)) return [];
    const values = key.enum ? ` One of ${key.enum.map(code).join(', ')}.` : '';
    const own = key.description ? [[code(path), key.description + values, code(key.default)]] : [];
    return [...own, ...keyRows(key, `${path}.`)];
  });
}

function code(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return value === undefined || text === '{}' ? '' : `\`${text}\``;
}

function table(head: string[], rows: (string | undefined)[][]): string {
  const line = (cells: (string | undefined)[]): string =>
    `| ${cells.map((cell = '') => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [head, head.map(() => '---'), ...rows].map(line).join('\n');
}
