/** Its lists are replaced, never changed in place, so that a shallow copy is a snapshot. */
export interface Revisable {
  bornAt: number;
  past: { until: number; state: object }[];
}

const MEMORY_MS = 3_600_000;

export function remember(entity: Revisable, now: number): void {
  if (entity.bornAt === now || entity.past.at(-1)?.until === now) return;
  const kept = entity.past.filter(({ until }) => until > now - MEMORY_MS);
  entity.past = [...kept, { until: now, state: { ...entity, past: [] } }];
}

/** The entities that existed at that time, as they were. */
export function asOf<T extends Revisable>(entities: T[], time: number): T[] {
  return entities
    .filter(({ bornAt }) => bornAt <= time)
    .map((entity) => (entity.past.find(({ until }) => until > time)?.state as T | undefined) ?? entity);
}
