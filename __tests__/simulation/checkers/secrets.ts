import type { Simulation } from '../simulation.js';
import type { Checker } from './checker.js';

export const secrets: Checker = {
  promise: 'no secret is shown',

  afterWrite: (sim, { name, input }) => leaks(sim, name, JSON.stringify(input ?? '')),

  *afterRun(sim, { log, report }) {
    yield* leaks(sim, 'A log', log.join('\n'));
    yield* leaks(sim, 'A report', JSON.stringify(report ?? ''));
    yield* leaks(sim, 'The cache', sim.caches.at(-1) ?? '');
  },
};

function leaks({ world, cursorKey }: Simulation, where: string, text: string): string[] {
  const all = [...Object.values(world.github.tokens), world.cursor.apiKey, cursorKey];
  return all.filter((secret) => text.includes(secret)).map((secret) => `${where} holds ${secret}.`);
}
