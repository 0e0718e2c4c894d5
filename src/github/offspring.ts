import { z } from 'zod';
import type { Actor } from '../model/actor.js';
import { type Origin, originOf, sameOrigin } from '../model/origin.js';
import type { OpenIssue } from '../model/plan.js';
import { toIso } from '../model/time.js';
import type { GitHub } from './github.js';
import { createIssue, plain } from './mutations.js';
import { allNodes, isAbsent, type Reader, type Selection } from './reader.js';
import { ACTOR, actor, at, FORWARD, type Page, page } from './shapes.js';

const ISSUE = `number body author ${ACTOR}`;
const issue = z.object({ number: z.number(), body: z.string(), author: actor });
type Issue = z.infer<typeof issue>;

export function selectCreated(since: number, cursor?: string): Selection<Page<Issue>> {
  return {
    name: 'Created',
    fields: `issues(first: 100, after: $cursor, filterBy: { since: $since }) { ${FORWARD} nodes { ${ISSUE} } }`,
    variables: { since: ['DateTime!', toIso(since)], cursor: ['String', cursor] },
    shape: at('issues', page(issue)),
    weight: 15,
  };
}

export function selectNeighbour(number: number): Selection<Issue | null> {
  return {
    name: 'Neighbour',
    fields: `issue(number: $number) { ${ISSUE} }`,
    variables: { number: ['Int!', number] },
    shape: at('issue', issue.nullable()),
    tolerates: isAbsent,
  };
}

/** The issues that the pool has opened, of those that have changed since a time. Oldest first. */
export async function readCreated(
  reader: Reader,
  since: number,
  identities: readonly Actor[],
): Promise<{ number: number; origin: Origin }[]> {
  const next = (cursor?: string): Promise<Page<Issue>> => reader.read(selectCreated(since, cursor));
  return (await allNodes(await next(), next))
    .flatMap((one) => {
      const origin = originOf(one, identities);
      return origin ? { number: one.number, origin } : [];
    })
    .sort((a, b) => a.number - b.number);
}

const NEIGHBOURS = [3, 2, 1];

/** Two ticks at once would each open the issue, with numbers close together. The later one closes its own. */
export async function createOffspring(
  { reader, writer }: GitHub,
  { title, body, origin }: OpenIssue,
  place: { repositoryId: string; labelIds: string[]; identities: readonly Actor[] },
): Promise<number> {
  const { repositoryId, labelIds, identities } = place;
  const { id, number } = await writer.write(createIssue({ repositoryId, title, body, labelIds }));
  const before = await Promise.all(
    NEIGHBOURS.filter((back) => back < number).map((back) => reader.read(selectNeighbour(number - back))),
  );
  const twin = before.find((other) => other && sameOrigin(originOf(other, identities), origin));
  if (twin) await writer.write(plain('closeIssue', { issueId: id, stateReason: 'NOT_PLANNED' }));
  return twin?.number ?? number;
}
