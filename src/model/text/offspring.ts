import { type Metadata, readMetadata } from '../metadata/index.js';
import { MAX_POSTED_CHARS, renderWithin } from './body.js';
import { framed } from './steady-metadata.js';

export interface Offspring {
  body: string;
  parent: number;
  relation: 'child' | 'follow-up';
  inherits?: Metadata;
}

const RELATIONS = { child: 'Part of', 'follow-up': 'Follow-up to' };
const ROOM_FOR_MARKER_CHARS = 1000;

/** The body of an issue that the pool opens. Its metadata is what it inherits, whatever the agent's text says. */
export function offspringBody({ body, parent, relation, inherits }: Offspring, repository: string): string {
  const head = inherits ? frontMatter(inherits) : '';
  const frame = {
    head,
    tail: `${RELATIONS[relation]} #${parent}.`,
    wanted: readMetadata(head, repository),
    repository,
  };
  return renderWithin(MAX_POSTED_CHARS - ROOM_FOR_MARKER_CHARS, body, (text) => framed(text, frame).body);
}

function frontMatter({ serializes, priority, model, engine, effort }: Metadata): string {
  const fields = {
    serializes: serializes.length > 0 && `[${serializes.map(scalar).join(', ')}]`,
    priority: priority !== undefined && `P${priority}`,
    model: model && scalar(model),
    engine: engine && scalar(engine),
    effort: effort && scalar(effort),
  };
  const lines = Object.entries(fields).flatMap(([key, value]) => (value ? `${key}: ${value}` : []));
  return lines.length > 0 ? ['---', ...lines, '---'].join('\n') : '';
}

function scalar(name: string): string {
  return /^\w[\w./-]*$/.test(name) ? name : JSON.stringify(name);
}
