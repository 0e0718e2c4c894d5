import { MINUTE, SECOND } from '../../src/model/time.js';
import type { Fault } from '../world/faults.js';
import type { Packet } from './network.js';
import type { Simulation } from './simulation.js';

export const STALE_SECONDS = 5;

const ANY = () => true;
const FIELDS = ['Repository.issue', 'Repository.issues', 'Repository.ref', 'Issue.labels', 'Issue.comments'].concat([
  'Issue.timelineItems',
  'Issue.userContentEdits',
  'Repository.pullRequests',
  'Commit.checkSuites',
  'Ref.compare',
]);

const ON_WRITES = ['crash', 'failure inside a batch'];

/** Arms the world against one request. What it returns tells afterwards whether the fault struck. */
type Strike = (sim: Simulation, packet: Packet) => Pick<Fault, 'hits'>;

export const STRIKES: Record<string, Strike> = {
  crash({ world, random }, { run }) {
    const fault = { hits: 0 };
    world.faults.crashAfterWrites(random.pick([0, 1, 1, 1, 2, 3]), () => {
      fault.hits++;
      run.kill();
    });
    return fault;
  },
  'lost reply': ({ world, random }) => world.faults.loseReply(ANY, { status: random.pick([undefined, 502]) }),
  'dropped request': ({ world }) => world.faults.drop(ANY),
  hang: ({ world, random }) => world.faults.hang(ANY, { applied: random.chance(0.5) }),
  // A gateway's error page may quote the request.
  '5xx': ({ world }, { incoming: { url, headers } }) =>
    world.faults.answer(ANY, {
      status: 503,
      body: { message: `Unavailable ${url.startsWith('/cursor') ? headers.authorization : ''}` },
    }),
  'rate limit': ({ world, random }, { incoming }) =>
    incoming.url === '/graphql' && random.chance(0.5)
      ? world.faults.rateLimited()
      : world.faults.answer(ANY, { status: 429, headers: { 'retry-after': '20' }, body: { message: 'Slow down' } }),
  'failure inside a batch': ({ world, random }) =>
    world.faults.failMutation(ANY, { skip: random.between(0, 2), type: 'INTERNAL', message: 'Something went wrong' }),
  'partial read'({ world, random }, { raw }) {
    const asked = FIELDS.filter((field) => raw.includes(`${field.split('.')[1]}(`));
    return world.faults.nullField(random.pick(asked), { skip: random.pick([0, 0, 1]) });
  },
};

/** A fault that lasts for one step or several. Each returns what ends it. */
export const SPELLS: Record<string, (sim: Simulation) => () => unknown> = {
  'stale listings': (sim) => during(sim.world.faults, { staleMs: STALE_SECONDS * SECOND }),
  'Cursor down': (sim) => during(sim.down, { cursor: true }),
  'GitHub down': (sim) => during(sim.down, { github: true }),
  'unreadable field': (sim) => during(sim.down, { field: sim.random.pick(FIELDS) }),
  'bad key': (sim) => during(sim, { cursorKey: 'key_revoked_0123456789' }),
  'full account': ({ world, random }) => during(world.cursor, { maxConcurrent: random.between(0, 1) }),
  'no credit': ({ world }) => during(world.cursor, { outOfCredit: true }),
  'spent quota'({ world, random }) {
    const quota = world.github.limits.quota(random.pick(['core', 'graphql']));
    return during(quota, { used: quota.limit - random.between(0, 8) });
  },
  'red base'({ world: { github } }) {
    github.setFile('src/base.ts', 'BROKEN');
    return () => github.setFile('src/base.ts', null);
  },
};

/** Faults that happen between runs, and are over at once. */
export const MISHAPS: Record<string, (sim: Simulation) => unknown> = {
  'late cron': ({ world, random }) => world.clock.advance(random.between(120, 600) * MINUTE),
  'lost cache': ({ caches }) => caches.splice(0),
  'old cache': ({ caches }) => caches.splice(1),
  'corrupt cache': ({ caches }) => caches.push((caches.at(-1) ?? '{}').slice(0, -9)),
  'changed token'(sim) {
    sim.token = sim.random.pick(Object.values(sim.world.github.tokens));
  },
};

function during<T extends object>(target: T, changes: Partial<T>): () => T {
  const before = Object.fromEntries(Object.keys(changes).map((key) => [key, target[key]]));
  Object.assign(target, changes);
  return () => Object.assign(target, before);
}

/** Hands one request to the world, with the fault that strikes it, if one does. */
export async function deliver(sim: Simulation, packet: Packet) {
  const { world, random, strikes } = sim;
  const { faults } = world;
  const { run, incoming, raw } = packet;
  if (sim.down[incoming.url.startsWith('/cursor') ? 'cursor' : 'github']) return { status: 502 };
  if (sim.down.field) faults.nullField(sim.down.field, { times: Infinity });
  const isWrite = raw.includes('"query":"mutation') || (incoming.method === 'POST' && incoming.url !== '/graphql');
  const fitting = strikes.filter(([name]) => (isWrite ? name !== 'partial read' : !ON_WRITES.includes(name)));
  const [kind, strike] = (random.chance(sim.rates.strike) && random.pick(fitting)) || [];
  const fault = strike?.(sim, packet);
  const outcome = await world.exchange(incoming, raw);
  const { staleMs } = faults;
  faults.clear();
  faults.staleMs = staleMs;
  if (fault?.hits) {
    const { method, path, operation } = world.meter.log.at(-1);
    run.struck = true;
    sim.injected(kind, `run ${run.id}, ${operation ?? `${method} ${path}`}`);
  }
  return outcome;
}
