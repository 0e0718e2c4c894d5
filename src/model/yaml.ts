import {
  type Document,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Pair,
  Parser,
  parseDocument,
  visit,
} from 'yaml';
import { clip, quoted } from './clip.js';
import { messageOf } from './errors.js';
import { withPlainLineEnds } from './markdown.js';

export interface YamlFault {
  line: number;
  message: string;
}

export interface Yaml {
  /** With keys in lower case, and every scalar as text or null. */
  value: unknown;
  /** The line of each key, by its path joined with dots. */
  lines: Map<string, number>;
  /** Why the text is not YAML. With any, `value` is null. */
  faults: YamlFault[];
}

const MAX_DEPTH = 20;
const QUOTE_HINT = 'Check the indentation, and put quotes around a value that holds ": " or starts with * @ ! or %.';

const CURLY_QUOTED = /^[“„«]([^“”«»]*)[”“»]$|^‘([^‘]*)’$/;
const CURLY_QUOTE_LEFT_OPEN = /^[“„«‘][^“”»’]*$/;

export function readYaml(text: string): Yaml {
  const source = withPlainLineEnds(text).replaceAll('\u00a0', ' ');
  const line = firstLineTooDeep(source);
  if (line === undefined) return compose(source);
  const message = `The YAML is nested more than ${MAX_DEPTH} levels deep. Look for a bracket that is not closed.`;
  return { value: null, lines: new Map(), faults: [{ line, message }] };
}

/** The library recurses, and running out of stack inside it can end the process instead of throwing. */
function firstLineTooDeep(source: string): number | undefined {
  // Each level takes one of these characters, so most front matter need not be read twice.
  if ((source.match(/[[{?:-]/g)?.length ?? 0) <= MAX_DEPTH) return undefined;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) return source.slice(0, parser.offset).split('\n').length;
  }
  return undefined;
}

function compose(source: string): Yaml {
  const counter = new LineCounter();
  const document = parseDocument(source, {
    schema: 'failsafe',
    customTags: ['null'],
    resolveKnownTags: false,
    merge: true,
    lineCounter: counter,
    prettyErrors: false,
    logLevel: 'error',
    // The library's own check is quadratic and minds letter case.
    uniqueKeys: false,
  });
  const yaml: Yaml = { value: null, lines: new Map(), faults: [] };
  const lineAt = (offset: number): number => counter.linePos(offset).line;

  // One slip makes the parser stumble over all that follows, so only its first complaint helps.
  const [error] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (error) {
    const line = lineAt(Math.min(error.pos[0], source.trimEnd().length));
    const shown = quoted(source.split('\n')[line - 1]?.trim() ?? '');
    const message =
      error.code === 'MULTIPLE_DOCS'
        ? `${shown} starts a second YAML document, and only one is read. Remove the divider.`
        : `${shown} is not valid YAML (${clip(error.message, 120)}). ${QUOTE_HINT}`;
    yaml.faults.push({ line, message });
    return yaml;
  }
  try {
    indexKeys(document, yaml, lineAt);
    yaml.faults.push(...mendScalars(document, source, lineAt));
    if (yaml.faults.length === 0) yaml.value = document.toJS();
  } catch (cause) {
    yaml.faults.push({ line: 1, message: `The YAML cannot be expanded (${messageOf(cause)}). Write its values out.` });
  }
  return yaml;
}

/** Lower-cases the keys, notes their lines, and finds repeated keys and unquoted globs, which read as aliases. */
function indexKeys(document: Document, { lines, faults }: Yaml, lineAt: (offset: number) => number): void {
  const anchors = new Set<string | undefined>();
  const keysOfMap = new Map<unknown, Set<string>>();
  const keyOf = ({ key }: Pair): string => String(isScalar(key) ? (key.source ?? '') : '').toLowerCase();
  visit(document, {
    Value(_, node) {
      anchors.add(node.anchor);
    },
    Alias(_, { source, range }) {
      if (anchors.has(source)) return;
      faults.push({ line: lineAt(range?.[0] ?? 0), message: `${quoted(`*${source}`)} needs quotes around it.` });
    },
    Pair(_, pair, ancestors) {
      if (!isScalar(pair.key) || typeof pair.key.value !== 'string') return;
      const key = keyOf(pair);
      const line = lineAt(pair.key.range?.[0] ?? 0);
      const siblings = keysOfMap.get(ancestors.at(-1)) ?? new Set();
      if (siblings.has(key)) faults.push({ line, message: `The key ${quoted(key)} is given twice. Keep one.` });
      keysOfMap.set(ancestors.at(-1), siblings.add(key));
      pair.key.value = key;
      lines.set([...ancestors.filter(isPair), pair].map(keyOf).join('.'), line);
    },
  });
}

/** Takes off a phone's quotes, and finds the list items that YAML would silently cut in two or join into one. */
function mendScalars(document: Document, source: string, lineAt: (offset: number) => number): YamlFault[] {
  const faults: YamlFault[] = [];
  visit(document, {
    Scalar(_, node, ancestors) {
      if (node.type !== 'PLAIN' || typeof node.value !== 'string') return;
      const text = node.value;
      const [start = 0, end] = node.range ?? [];
      const fault = (remedy: string): number =>
        faults.push({ line: lineAt(start), message: `${quoted(text)} ${remedy}` });
      node.value = text.replace(CURLY_QUOTED, '$1$2');
      if (!isSeq(ancestors.at(-1))) return;
      if (CURLY_QUOTE_LEFT_OPEN.test(text)) fault('opens a curly quote. Use straight quotes.');
      if (/\n *[-–—•]/.test(source.slice(start, end))) fault('runs into the next item. Indent every "- " alike.');
    },
  });
  return faults;
}
