import { z } from 'zod';
import { type Actor, distinctActors, GITHUB_ACTIONS, isAmong } from '../model/actor.js';
import { DASHBOARD, type Dashboard } from '../model/dashboard.js';
import { DASHBOARD_LABEL } from '../model/labels.js';
import { markerValue, readMarker } from '../model/marker.js';
import { COMMAND, type Command } from '../model/order.js';
import { type Comment, comment, commentsBackTo, latestComments, noticeKeys, ownMarker } from './comments.js';
import { allNodes, isAbsent, type Reader, type Selection } from './reader.js';
import { ACTOR, actor, at, FORWARD, type Page, page } from './shapes.js';

const FIELDS = `id number url state body author ${ACTOR} total: comments { totalCount } ${latestComments(30)}`;
const node = z.object({
  id: z.string(),
  number: z.number(),
  url: z.string(),
  state: z.string(),
  body: z.string(),
  author: actor,
  total: at('totalCount', z.number()),
  comments: page(comment),
});
type Node = z.infer<typeof node>;

export function selectDashboards(cursor?: string): Selection<Page<Node>> {
  return {
    name: 'Dashboard',
    fields: `issues(first: 5, after: $cursor, labels: $labels, orderBy: { field: CREATED_AT, direction: DESC }) {
      ${FORWARD} nodes { ${FIELDS} }
    }`,
    variables: { labels: ['[String!]', [DASHBOARD_LABEL]], cursor: ['String', cursor] },
    shape: at('issues', page(node)),
    weight: 3,
  };
}

export function selectDashboard(number: number): Selection<Node | null> {
  return {
    name: 'Dashboard',
    fields: `issue(number: $number) { ${FIELDS} }`,
    variables: { number: ['Int!', number] },
    shape: at('issue', node.nullable()),
    tolerates: isAbsent,
  };
}

export interface CommandLog {
  dashboard?: Dashboard;
  identities: Actor[];
  /** Oldest first, from the last `start` or earlier. */
  commands: Command[];
}

export interface LogQuestion {
  viewer: Promise<Actor>;
  isWriter(login: string): Promise<boolean>;
  /** The dashboard that this run has seen, which is then read by number and so is never stale. */
  known?: number;
}

/** Two commands at once can each open a dashboard. The newest is the one, and the commands on all of them count. */
export async function readCommandLog(reader: Reader, question: LogQuestion): Promise<CommandLog> {
  const [viewer, first, known] = await Promise.all([
    question.viewer,
    reader.read(selectDashboards()),
    question.known === undefined ? null : reader.read(selectDashboard(question.known)),
  ]);
  const listed = await allNodes(
    first,
    (cursor) => reader.read(selectDashboards(cursor)),
    (found) => found.some(looksLikeOne),
  );
  const candidates = [...(known ? [known] : []), ...listed.filter(({ number }) => number !== question.known)].filter(
    looksLikeOne,
  );
  const genuine = await Promise.all(
    candidates.map(
      ({ author }) => author && (author.bot || isAmong(author, [viewer]) || question.isWriter(author.login)),
    ),
  );
  const dashboards = candidates.filter((_, index) => genuine[index]).sort((a, b) => a.number - b.number);

  const named = dashboards.flatMap(({ author, body }) =>
    [author ?? [], markerValue(DASHBOARD, body)?.identities ?? []].flat(),
  );
  const identities = distinctActors([...named, viewer, GITHUB_ACTIONS]);
  const isStart = (one: Comment): boolean => ownMarker(COMMAND, one, identities)?.action === 'start';
  const threads = await Promise.all(
    dashboards.map(({ number, comments }) => commentsBackTo(reader, number, comments, isStart)),
  );
  const comments = threads.flat().sort((a, b) => a.createdAt - b.createdAt);
  const current = dashboards.at(-1);
  return {
    dashboard: current && toDashboard(current, noticeKeys(comments, identities)),
    identities,
    commands: commandsIn(comments.slice(Math.max(0, comments.findLastIndex(isStart))), identities),
  };
}

/** The label alone is not enough: people may use it as a topic, and the pool would overwrite their issue. */
function looksLikeOne({ body, author, comments }: Node): boolean {
  return (
    readMarker(DASHBOARD, body) !== undefined ||
    comments.nodes.some((one) => ownMarker(COMMAND, one, author ? [author] : []))
  );
}

function toDashboard({ id, number, url, state, body, total }: Node, notices: string[]): Dashboard {
  return { id, number, url, open: state === 'OPEN', commentCount: total, memo: markerValue(DASHBOARD, body), notices };
}

/** A command that cannot be read may have been a `stop`, so it counts as a pause until someone says otherwise. */
function commandsIn(comments: Comment[], identities: Actor[]): Command[] {
  return comments.flatMap(({ id, author, body, createdAt }): Command | never[] => {
    const reading = isAmong(author, identities) ? readMarker(COMMAND, body) : undefined;
    if (!reading) return [];
    return 'value' in reading
      ? reading.value
      : { action: 'pause', id, at: createdAt, by: `a command that cannot be read (${reading.problem})` };
  });
}
