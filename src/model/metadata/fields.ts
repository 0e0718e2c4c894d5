import { quoted } from '../clip.js';
import { readPriority } from '../priority.js';
import { readYaml, type YamlFault } from '../yaml.js';
import { bareDependency, MARK, markReferences, NOTHING } from './references.js';
import type { Dependency, Metadata } from './schema.js';

const MAX_NAME_CHARS = 100;

export type FrontMatter = Pick<
  Metadata,
  'id' | 'serializes' | 'priority' | 'model' | 'engine' | 'effort' | 'problem'
> & {
  dependencies: Dependency[];
};

export type Field = 'id' | 'depends' | 'serializes' | 'priority' | 'model' | 'engine' | 'effort';

/** Each field's keys, in lower case and without separators. */
const KEYS: [Field, RegExp][] = [
  ['id', /^id$/],
  ['depends', /^(?:depends?(?:on)?|dependenc(?:y|ies)|deps|blockedby|depende(?:de)?|bloquead[oa]por)$/],
  ['serializes', /^seriali[sz]es?$/],
  ['priority', /^(?:priority|prio|prioridade)$/],
  ['model', /^model$/],
  ['engine', /^engine$/],
  ['effort', /^effort$/],
];

/** Stands for the `#` of `#12` while YAML is read, which would take it for a comment. */
export const KEPT_HASH = '\uff03';

export function fieldOf(key: string): Field | undefined {
  const plain = key.toLowerCase().replace(/[\s_"'-]/g, '');
  return KEYS.find(([, keys]) => keys.test(plain))?.[0];
}

/** Fills `front`, and returns the first fault. Keys of other tools are left alone. */
export function readFields(source: string, front: FrontMatter, repository: string): YamlFault | undefined {
  const { value, lines, faults } = readYaml(source);
  if (faults.length > 0) return faults[0];
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    return { line: 1, message: 'Expected "key: value" lines, with a space after each colon.' };
  }
  for (const [key, held] of Object.entries(value)) {
    const field = fieldOf(key);
    if (!field) continue;
    for (const item of [held].flat()) {
      const text = typeof item === 'string' ? item.replaceAll(KEPT_HASH, '#').trim() : undefined;
      if (item === null || (text !== undefined && NOTHING.test(text))) continue;
      if (text !== undefined && store(field, text, front, repository)) continue;
      const shown = text === undefined ? 'a nested value' : quoted(text);
      return { line: lines.get(key) ?? 1, message: `\`${field}\` holds ${shown}. Expected ${expectation(field)}.` };
    }
  }
  return undefined;
}

/** False if the field cannot hold this text. */
function store(field: Field, text: string, front: FrontMatter, repository: string): boolean {
  if (field === 'depends') {
    const dependencies = readDependencies(text, repository);
    front.dependencies.push(...(dependencies ?? []));
    return dependencies !== undefined;
  }
  if (field === 'serializes') {
    const names = text.split(',').map((name) => name.trim().toLowerCase());
    front.serializes.push(...names.filter(Boolean));
    return names.every((name) => name.length <= MAX_NAME_CHARS);
  }
  if (front[field] !== undefined || text.length > MAX_NAME_CHARS) return false;
  if (field === 'priority') front.priority = readPriority(text);
  else front[field] = text.toLowerCase();
  return front[field] !== undefined;
}

function readDependencies(value: string, repository: string): Dependency[] | undefined {
  const { text, references } = markReferences(value, repository);
  const dependencies: (Dependency | undefined)[] = [...references];
  for (const part of text.replace(/\([^()]*\)/g, ' ').split(/[,;&]|\s(?:and|e)\s/i)) {
    const words = part.match(/\S+/g) ?? [];
    // Words beside a reference describe it. Several words alone are a sentence, not a list of ids.
    if (part.includes(MARK)) dependencies.push(...words.filter((word) => /^[A-Z]*\d+$/.test(word)).map(bareDependency));
    else if (words.length > 1 && !words.every((word) => /\d/.test(word))) return undefined;
    else dependencies.push(...words.map(bareDependency));
  }
  return dependencies.every((dependency) => dependency !== undefined) ? dependencies : undefined;
}

function expectation(field: Field): string {
  if (field === 'depends') return 'issues or ids, such as [12, owner/name#3, B4]';
  if (field === 'serializes') return 'names of locks, such as [migrations]';
  return field === 'priority' ? 'one of P0 to P3' : `one name of at most ${MAX_NAME_CHARS} characters`;
}
