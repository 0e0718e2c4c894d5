import { z } from 'zod';
import { UserError } from '../model/errors.js';
import { type Entry, entryOf, entrySchema } from '../model/issue.js';
import { MINUTE, SECOND, toIso } from '../model/time.js';
import { allNodes, type Reader, type Selection } from './reader.js';
import { at, FORWARD, issueState, LABELS, labels, type Page, page, STATE, stateFields, time } from './shapes.js';

export const MAX_ISSUES = 100_000;

/** Listings run a few seconds behind, so each read of what has changed reaches this far back. */
export const LISTING_LAG_MS = 2 * MINUTE;

type Side = 'OPEN' | 'CLOSED';

export const backlogSchema = z.object({
  /** Every change before this time is in the entries. */
  since: z.number(),
  /** For each side that has been read: how many issues GitHub counts and does not list. */
  unlisted: z.object({ OPEN: z.number(), CLOSED: z.number().optional() }),
  /** The repository's label names by id. Renaming or deleting one changes issues without moving their update times. */
  labels: z.record(z.string(), z.string()),
  entries: z.array(entrySchema),
});
export type BacklogIndex = z.infer<typeof backlogSchema>;

const ISSUE = `number title body ${STATE} createdAt updatedAt`;
const issue = z.object({
  number: z.number(),
  title: z.string(),
  body: z.string(),
  ...stateFields,
  createdAt: time,
  updatedAt: time,
  labels: labels.default([]),
});

/** A closed issue matters only for its id, so the index holds no more of it. */
function entries(repository: string): z.ZodType<Page<Entry>> {
  return page(
    issue.transform((node) => {
      // A copy, because a string that was cut from the body would keep the whole body in memory.
      const entry = structuredClone(entryOf({ ...node, state: issueState(node) }, repository));
      if (entry.state === 'open') return entry;
      const metadata = { id: entry.metadata.id, depends: [], dependsOnIds: [], serializes: [], tracking: false };
      return { ...entry, title: '', labels: [], metadata };
    }),
  );
}

export function selectSide(
  repository: string,
  side: Side,
  direction: 'ASC' | 'DESC',
  cursor?: string,
): Selection<Page<Entry>> {
  return {
    name: 'Backlog',
    fields: `issues(first: 100, after: $cursor, states: ${side}, orderBy: { field: CREATED_AT, direction: ${direction} }) {
      ${FORWARD} nodes { ${ISSUE} ${side === 'OPEN' ? LABELS : ''} }
    }`,
    variables: { cursor: ['String', cursor] },
    shape: at('issues', entries(repository)),
    weight: 15,
  };
}

export function selectChanged(repository: string, since: number, cursor?: string): Selection<Page<Entry>> {
  return {
    name: 'Backlog',
    fields: `issues(first: 100, after: $cursor, filterBy: { since: $since }, orderBy: { field: UPDATED_AT, direction: ASC }) {
      ${FORWARD} nodes { ${ISSUE} ${LABELS} }
    }`,
    variables: { cursor: ['String', cursor], since: ['DateTime!', toIso(since)] },
    shape: at('issues', entries(repository)),
    weight: 15,
  };
}

export function selectCount(side: Side): Selection<number> {
  return {
    name: 'Backlog',
    fields: `issues(states: ${side}) { totalCount }`,
    shape: at('issues', at('totalCount', z.number())),
    weight: 0,
  };
}

export function selectLabelNames(cursor?: string): Selection<Page<{ id: string; name: string }>> {
  return {
    name: 'Backlog',
    fields: `labels(first: 100, after: $cursor) { ${FORWARD} nodes { id name } }`,
    variables: { cursor: ['String', cursor] },
    shape: at('labels', page(z.object({ id: z.string(), name: z.string() }))),
  };
}

async function readLabelNames(reader: Reader): Promise<BacklogIndex['labels']> {
  const next = (cursor?: string): Promise<Page<{ id: string; name: string }>> => reader.read(selectLabelNames(cursor));
  return Object.fromEntries((await allNodes(await next(), next)).map(({ id, name }) => [id, name]));
}

/** The open issues from nothing, or an earlier index brought up to date. */
export async function refreshBacklog(
  reader: Reader,
  repository: string,
  now: number,
  before?: BacklogIndex,
): Promise<BacklogIndex> {
  if (!before) {
    const [{ found, unlisted }, labels] = await Promise.all([scan(reader, repository, 'OPEN'), readLabelNames(reader)]);
    return { since: horizon(found, now), unlisted: { OPEN: unlisted }, labels, entries: found };
  }
  const next = (cursor?: string): Promise<Page<Entry>> => reader.read(selectChanged(repository, before.since, cursor));
  const [first, open, closed, labels] = await Promise.all([
    next(),
    reader.read(selectCount('OPEN')),
    reader.read(selectCount('CLOSED')),
    readLabelNames(reader),
  ]);
  if (Object.entries(before.labels).some(([id, name]) => labels[id] !== name))
    return refreshBacklog(reader, repository, now);
  const changed = await allNodes(first, next);
  const merged = latestOf([...before.entries, ...changed]);
  const openEntries = merged.filter(({ state }) => state === 'open');
  // A deleted or transferred issue is in no listing of changes. Only the count gives it away.
  if (openEntries.length + before.unlisted.OPEN !== open) return refreshBacklog(reader, repository, now);
  const since = Math.max(before.since, horizon(changed, now));
  const whole =
    before.unlisted.CLOSED !== undefined && merged.length - openEntries.length + before.unlisted.CLOSED === closed;
  return whole
    ? { ...before, since, labels, entries: merged }
    : { since, labels, unlisted: { OPEN: before.unlisted.OPEN }, entries: openEntries };
}

export async function withClosedIssues(reader: Reader, repository: string, index: BacklogIndex): Promise<BacklogIndex> {
  if (index.unlisted.CLOSED !== undefined) return index;
  const { found, unlisted } = await scan(reader, repository, 'CLOSED');
  return {
    ...index,
    unlisted: { ...index.unlisted, CLOSED: unlisted },
    entries: latestOf([...index.entries, ...found]),
  };
}

/** Pages can only be read in turn, so a long listing is read from both ends until they meet. */
async function scan(reader: Reader, repository: string, side: Side): Promise<{ found: Entry[]; unlisted: number }> {
  const read = (direction: 'ASC' | 'DESC', cursor?: string): Promise<Page<Entry>> =>
    reader.read(selectSide(repository, side, direction, cursor));
  let [newer, total] = await Promise.all([read('DESC'), reader.read(selectCount(side))]);
  if (total > MAX_ISSUES) {
    throw new UserError(
      `The repository has ${total} ${side.toLowerCase()} issues, and the pool reads at most ${MAX_ISSUES}. Move some to another repository.`,
    );
  }
  const found = new Map(newer.nodes.map((entry) => [entry.number, entry]));
  let older: Page<Entry> | undefined;
  for (let listed = found.size; newer.cursor !== undefined && found.size === listed && found.size < total; ) {
    [newer, older] = await Promise.all([read('DESC', newer.cursor), read('ASC', older?.cursor)]);
    for (const entry of [...newer.nodes, ...older.nodes]) found.set(entry.number, entry);
    listed += newer.nodes.length + older.nodes.length;
  }
  return { found: [...found.values()], unlisted: total - found.size };
}

/** Never later than GitHub's own latest time, in case this machine's clock is ahead. */
function horizon(read: readonly Entry[], now: number): number {
  const latest = read.reduce((max, { updatedAt }) => Math.max(max, updatedAt), 0);
  return Math.min(now - LISTING_LAG_MS, latest + SECOND);
}

function latestOf(all: Entry[]): Entry[] {
  return [...new Map(all.map((entry) => [entry.number, entry])).values()];
}
