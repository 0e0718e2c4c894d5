/** Puts an agent's text into an issue's body without letting it decide what the issue waits for or how it is run. */

import { isDeepStrictEqual } from 'node:util';
import { formatReference } from '../issue.js';
import { type Metadata, readMetadata } from '../metadata/index.js';
import { bareDependency, hasReference, markReferences, REFERENCE } from '../metadata/references.js';
import type { Dependency } from '../metadata/schema.js';
import { agentMarkdown } from './agent-markdown.js';
import { blockQuote, splitFrontMatter } from './body.js';
import { blocks } from './compose.js';
import { replaceOutsideCode } from './outside-code.js';

interface Frame {
  /** Front matter. */
  head: string;
  tail: string;
  wanted: Metadata;
  repository: string;
}

interface Draft {
  body: string;
  /** The agent's part of the body. */
  text: string;
  /** The metadata before anything was put back. */
  said: Metadata;
  /** The body's metadata is the wanted one. */
  steady: boolean;
}

/** What the text says and should not. */
interface Excess {
  tracking: boolean;
  priority: boolean;
  dependencies: Set<string>;
  repository: string;
}

const TASK_LINE = /(?<=(?:^|\n)[ \t]{0,20}(?:[-*+]|\d{1,9}[.)]) {1,4})\[[ x]\] [^\n]*/;
const PRIORITY_FIELD = /\bpri(?:o|ority|oridade)?(?=[*_ ]{0,4}(?:[:|\n]|$))/;
const LINK_OR_REFERENCE = new RegExp(String.raw`\[[^[\]\n]*\]\([^\s()]*\)|${REFERENCE.source}`);
const NAME = /(?<![\w#&/.-])(?:[a-z]{1,8}-?)?\d+(?![\w/-]|[.)] )/;

/** The mildest first. Neither code nor a quotation is read as metadata, so the last one always works. */
const REMEDIES: ((text: string, excess: Excess) => string)[] = [
  (text, { tracking }) =>
    tracking ? replaceOutsideCode(text, TASK_LINE, (task) => (hasReference(task) ? task.slice(4) : task)) : text,
  (text, { priority }) => (priority ? replaceOutsideCode(text, PRIORITY_FIELD, asCode) : text),
  (text, { dependencies, repository }) =>
    replaceOutsideCode(text, LINK_OR_REFERENCE, (found) =>
      markReferences(found, repository).references.some((one) => dependencies.has(nameOf(one))) ? asCode(found) : found,
    ),
  (text, { dependencies }) =>
    replaceOutsideCode(text, NAME, (found) =>
      dependencies.has(nameOf(bareDependency(found) ?? '')) ? asCode(found) : found,
    ),
  blockQuote,
];

/** The head, the agent's text without what it adds to `wanted`, what it left out of it, and the tail. */
export function framed(agentText: string, frame: Frame): Draft {
  let draft = drafted(splitFrontMatter(agentText, frame.repository).rest, frame);
  for (const remedy of REMEDIES) {
    if (draft.steady) break;
    const mended = remedy(draft.text, excessOf(draft.said, frame));
    if (mended !== draft.text) draft = drafted(mended, frame);
  }
  return draft;
}

/** The order of dependencies means nothing. */
function sameMetadata(one: Metadata, other: Metadata): boolean {
  const comparable = (metadata: Metadata): unknown[] => {
    const { id, serializes, priority, model, engine, effort, tracking, problem } = metadata;
    return [id, serializes, priority, model, engine, effort, tracking, problem, dependenciesOf(metadata)];
  };
  return isDeepStrictEqual(comparable(one), comparable(other));
}

function drafted(markdown: string, { head, tail, wanted, repository }: Frame): Draft {
  const text = agentMarkdown(markdown);
  const said = readMetadata(blocks(head, text, tail), repository);
  const kept = dependenciesOf(said);
  const dropped = dependenciesOf(wanted).filter((name) => !kept.includes(name));
  const dependencies = dropped.length > 0 ? `Depends on ${dropped.join(', ')}.` : '';
  const priority = said.priority === undefined && wanted.priority !== undefined ? `Priority: P${wanted.priority}` : '';
  const body = blocks(head, text, dependencies, priority, tail);
  const steady = sameMetadata(dependencies || priority ? readMetadata(body, repository) : said, wanted);
  return { body, text, said, steady };
}

function excessOf(said: Metadata, { wanted, repository }: Frame): Excess {
  const allowed = dependenciesOf(wanted);
  return {
    tracking: said.tracking && !wanted.tracking,
    priority: said.priority !== undefined && said.priority !== wanted.priority,
    dependencies: new Set(dependenciesOf(said).filter((name) => !allowed.includes(name))),
    repository,
  };
}

function dependenciesOf({ depends, dependsOnIds }: Metadata): string[] {
  return [...depends, ...dependsOnIds].map(nameOf).sort();
}

function nameOf(dependency: Dependency): string {
  return typeof dependency === 'string' ? dependency : formatReference(dependency);
}

function asCode(text: string): string {
  return `\`${text}\``;
}
