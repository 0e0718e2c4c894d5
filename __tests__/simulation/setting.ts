import type { WorldOptions } from '../world/world.js';
import type { Random } from './random.js';
import type { Simulation } from './simulation.js';

export const CAP_USD = 2;

export function randomRepository(random: Random): WorldOptions {
  const rules = [{ requiredChecks: ['test'] }, { requiredChecks: ['test'], strict: true }, { approvals: 1 }];
  return {
    ci: random.chance(0.1) ? 'none' : [{ skipDrafts: random.chance(0.3) }],
    actionsMayCreatePulls: random.chance(0.5),
    actionsMergesCloseIssues: random.chance(0.5),
    commentEditsTouchIssue: random.chance(0.5),
    deleteBranchOnMerge: random.chance(0.3),
    mergeableDelayMs: random.pick([0, 0, 0, 5000]),
    rules: random.chance(0.25) ? random.pick(rules) : undefined,
  };
}

export type Config = ReturnType<typeof randomConfig>;

export function randomConfig(random: Random) {
  return {
    slots: random.between(1, 3),
    'slot-release': random.pick(['merge', 'merge', 'pr']),
    'auto-stop': random.chance(0.7),
    review: random.chance(0.6),
    merge: random.chance(0.08) ? 'human' : 'auto',
    'follow-ups': random.pick(['off', 'off', 'off', 'file', 'queue']),
    budget: { 'per-issue-usd': random.pick([6, 25, 25]), 'per-day-usd': random.pick([9, 200, 200, 200]) },
    stages: { default: { 'budget-usd': CAP_USD, 'timeout-minutes': random.pick([20, 45]) } },
  };
}

/** The inputs of a `start`. */
export function randomBounds(random: Random) {
  const bounds = {
    'max-slots': random.between(1, 3),
    until: `${random.between(1, 4)}h`,
    'budget-usd': random.pick([4, 6, 9]),
    'max-merges': random.between(1, 2),
    'only-label': 'area:a',
  };
  return Object.fromEntries(random.some(Object.entries(bounds), 0.2));
}

export function openRandomIssue({ random, world: { github }, story }: Simulation): string {
  const by = random.chance(0.12) ? 'stranger' : 'maintainer';
  const dependency = random.chance(0.2) ? random.pick([...story.opened.keys()]) : undefined;
  const entry = random.pick(['ready', 'ready', 'ready', 'ready', 'ready', 'agent:new', 'agent:new', 'idea']);
  const labels = [entry, ...random.some(['needs:migration', 'area:a', 'prio:P0'], 0.25)];
  const text = by === 'stranger' ? story.strangersWords(github.lastNumber + 1) : 'Build it, and test it.';
  const { number } = github.createIssue({ body: `${text}${dependencyLine(dependency)}`, labels, by });
  story.opened.set(number, { dependency });
  if (entry === 'idea' || by === 'stranger') story.unasked.add(number);
  return `${by} opens #${number} (${labels.join(', ')})${dependency ? `, which depends on #${dependency}` : ''}`;
}

export function dependencyLine(dependency: number | undefined): string {
  return dependency ? `\n\nDepends on #${dependency}` : '';
}
