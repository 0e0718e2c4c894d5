import type { z } from 'zod';
import { clip, quoted } from '../model/clip.js';
import type { Yaml, YamlFault } from '../model/yaml.js';
import { configJsonSchema } from './schema.js';
import { didYouMean, oneOf } from './suggest.js';

type JsonSchema = z.core.JSONSchema._JSONSchema | undefined;

/** The schema's issues in a user's words: the key, its line, its value as typed and the likely fix. */
export function explainIssues(issues: z.core.$ZodIssue[], yaml: Yaml): YamlFault[] {
  const root = configJsonSchema();
  return issues.flatMap((issue) => {
    const path = issue.path.map(String);
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({
        line: lineOf([...path, key], yaml),
        message: `${nameOf([...path, key])} is not a known key.${remedyForKey(key, path, root)}`,
      }));
    }
    const message = `${nameOf(path)} is ${describe(valueAt(path, yaml.value))}. Expected ${issue.message}`;
    return { line: lineOf(path, yaml), message };
  });
}

function remedyForKey(key: string, path: string[], root: JsonSchema): string {
  if (/^\d+$/.test(key)) return ' Between braces a comma ends the value, so write numbers as 1000 or 12.50.';
  const home = homeOf(key, root);
  const known = Object.keys(propertiesOf(path.reduce(childOf, root)));
  const moved = home && ` It belongs ${home.length === 0 ? 'at the top level' : `under ${nameOf(home)}`}.`;
  return moved ?? (didYouMean(key, known) || ` Remove it, or use ${oneOf(known)}.`);
}

/** The path of the first section that has this key. */
function homeOf(key: string, schema: JsonSchema): string[] | undefined {
  const properties = propertiesOf(schema);
  if (Object.hasOwn(properties, key)) return [];
  // Label names are common words, such as `done` and `ready`, which would match by accident.
  for (const [name, child] of Object.entries(properties).filter(([name]) => name !== 'labels')) {
    const home = homeOf(key, child);
    if (home) return [name, ...home];
  }
  return undefined;
}

function propertiesOf(schema: JsonSchema): Record<string, JsonSchema> {
  return (typeof schema === 'object' && schema.properties) || {};
}

function childOf(schema: JsonSchema, key: string): JsonSchema {
  return typeof schema === 'object' ? (schema.properties?.[key] ?? schema.additionalProperties) : undefined;
}

function lineOf(path: string[], yaml: Yaml): number {
  return path.length === 0 ? 1 : (yaml.lines.get(path.join('.')) ?? lineOf(path.slice(0, -1), yaml));
}

/** Stops at text, which may stand for a whole list or section. */
function valueAt(path: string[], root: unknown): unknown {
  return path.reduce((value, key) => (typeof value === 'object' && value ? Reflect.get(value, key) : value), root);
}

function nameOf(path: string[]): string {
  return path.length === 0 ? 'The config' : `\`${clip(path.join('.'), 80).replace(/[\s`]/g, ' ')}\``;
}

function describe(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (value === null || value === undefined) return 'empty';
  return Array.isArray(value) ? 'a list' : `a map of ${quoted(Object.keys(value).join(', '))}`;
}
