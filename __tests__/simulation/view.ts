import type { AgentRun } from '../world/cursor/cursor.js';
import type { Issue, Item, Pull } from '../world/github/state.js';
import type { World } from '../world/world.js';

// What anyone can see of the world. Nothing here comes from the product, so a fault of its own cannot hide itself.

export const FLIGHT_LABELS = ['in-progress', 'agent:classifying', 'agent:refining', 'agent:designing'];
export const HOLDING_LABELS = ['blocked', 'needs:consent'];

export function isPool(login: string): boolean {
  return ['github-actions[bot]', 'pool-app[bot]', 'maintainer'].includes(login);
}

export function has({ labels }: Item, ...names: string[]): boolean {
  return names.some((name) => labels.includes(name));
}

export function dashboards({ github }: World): Issue[] {
  return github.issues('agent-pool');
}

export function issuesOf({ github }: World): Issue[] {
  return github.issues().filter((issue) => !has(issue, 'agent-pool'));
}

export function issueOf({ github }: World, number: number): Issue | undefined {
  return github.items.get(number) as Issue | undefined;
}

/** The pool's comments of one kind, each with its hidden JSON. */
export function marked({ comments }: Item, kind: string) {
  const opening = `<!-- agent-pool:${kind} `;
  return comments
    .filter(({ author, body }) => isPool(author) && body.startsWith(opening))
    .map((comment) => ({ comment, ...JSON.parse(comment.body.slice(opening.length, comment.body.indexOf(' -->'))) }));
}

export function commandsOf(world: World) {
  const commands = dashboards(world).flatMap((dashboard) => marked(dashboard, 'command'));
  return commands.sort((one, other) => one.comment.databaseId - other.comment.databaseId);
}

/** The order as people gave it, up to a moment. */
export function orderAt(world: World, time: number) {
  const given = commandsOf(world).filter(({ comment }) => comment.bornAt <= time);
  const once = given.filter(({ id }, index) => given.findIndex((other) => other.id === id) === index);
  const [start, ...since] = once.slice(
    Math.max(
      0,
      once.findLastIndex(({ action }) => action === 'start'),
    ),
  );
  if (start?.action !== 'start') return { bounds: {}, startedAt: 0, open: false, paused: once.length === 0 };
  return {
    bounds: start.bounds,
    startedAt: start.at,
    open: !since.some(({ action, order }) => action === 'stop' || order === start.id),
    paused: since.findLast(({ action }) => action === 'pause' || action === 'resume')?.action === 'pause',
  };
}

export function poolRuns({ cursor }: World, item?: number): AgentRun[] {
  return cursor.runs.filter((run) => !run.byPerson && (item ?? run.item) === run.item);
}

export function liveRuns(world: World, item?: number): AgentRun[] {
  return poolRuns(world, item).filter(({ endedAt }) => endedAt === undefined);
}

/** The issue whose agent made this pull request's branch. */
export function ownerOf({ cursor }: World, { head }: Pull): number | undefined {
  return cursor.agents.find((agent) => agent.branch === head && !agent.workOnCurrentBranch)?.item;
}

export function openPullOf(world: World, number: number): Pull | undefined {
  return world.github.pulls.findLast((pull) => pull.state === 'OPEN' && ownerOf(world, pull) === number);
}

export function isDelivered(issue: Issue | undefined): boolean {
  return issue !== undefined && (issue.stateReason === 'COMPLETED' || has(issue, 'done'));
}
