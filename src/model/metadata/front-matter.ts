import type { YamlFault } from '../yaml.js';
import { type Field, type FrontMatter, fieldOf, KEPT_HASH, readFields } from './fields.js';

const MAX_FRONT_MATTER_CHARS = 8000;

/** Blank lines, and the comment with which a template may open. */
const PREAMBLE = /^\s*(?:<!--[\s\S]*?-->\s*)?/;
/** A phone turns two hyphens into a dash. */
const RULE = /^(?:-{3,}|—-?)[ \t]*$/;

interface Split {
  front: FrontMatter;
  /** How many of the body's lines come before `rest`. */
  frontLines: number;
  rest: string;
}

/** Splits a body with `\n` line ends into its front matter and the rest. */
export function readFrontMatter(body: string, repository: string): Split {
  const front: FrontMatter = { dependencies: [], serializes: [] };
  const [preamble = ''] = PREAMBLE.exec(body) ?? [];
  const lines = body.split('\n');
  const start = preamble.split('\n').length - 1;
  if (!RULE.test(lines[start]?.trim() ?? '')) return { front, frontLines: 0, rest: body };
  const end = lines.findIndex((line, index) => index > start && (RULE.test(line.trim()) || line.trim() === '...'));
  const inner = lines.slice(start + 1, end < 0 ? undefined : end);
  if (!isFrontMatter(inner, end >= 0)) return { front, frontLines: 0, rest: body };

  const source = keepHashes(inner).join('\n');
  const fault = shapeFault(source, end >= 0) ?? readFields(source, front, repository);
  if (fault) {
    front.problem = `The front matter cannot be read at line ${start + 1 + fault.line}: ${fault.message.replaceAll(KEPT_HASH, '#')}`;
  }
  return { front, frontLines: end + 1, rest: lines.slice(end + 1).join('\n') };
}

/** As opposed to prose after a horizontal rule. */
function isFrontMatter(lines: string[], closed: boolean): boolean {
  const opening = lines[0] ?? '';
  if (!closed) return /^\s*[a-z]/.test(opening) && fieldOfLine(opening) !== undefined;
  if (/^[a-z][\w-]*:(?:\s|$)/.test(opening)) return true;
  const first = lines.find((line) => !/^\s*(?:#|$)/.test(line)) ?? '';
  const keyed = /^\s*["']?[\w-]+["']?:/.test(first) || fieldOfLine(first) !== undefined;
  const compact = lines.every((line) => line.trim() !== '');
  return (keyed || compact) && lines.some((line) => fieldOfLine(line));
}

function shapeFault(source: string, closed: boolean): YamlFault | undefined {
  if (!closed) return { line: 0, message: 'It is never closed. End it with a line of "---".' };
  if (source.length <= MAX_FRONT_MATTER_CHARS) return undefined;
  return { line: 0, message: `It is longer than ${MAX_FRONT_MATTER_CHARS} characters. Move text below it.` };
}

function keepHashes(lines: string[]): string[] {
  let inDepends = false;
  return lines.map((line) => {
    if (/^[\p{L}"']/u.test(line) || fieldOfLine(line)) inDepends = fieldOfLine(line) === 'depends';
    return inDepends ? line.replace(/#(?=\d)/g, KEPT_HASH) : line;
  });
}

function fieldOfLine(line: string): Field | undefined {
  const key = /^([\w \t"'-]{1,40}):/.exec(line)?.[1];
  return key === undefined || key.trimStart().startsWith('-') ? undefined : fieldOf(key);
}
