import { modelsOf } from '../model/config.js';
import { itemOfSession } from '../model/dispatch.js';
import type { Poll, RunRef } from '../model/engine.js';
import type { EngineName } from '../model/stage.js';
import type { Loaders } from './loaders.js';
import type { Observer } from './observer.js';

export function engineLoaders(observer: Observer): Pick<Loaders, 'engine' | 'poll' | 'liveRuns'> {
  const { config, engines, journal, snapshot } = observer;
  const batches = new Map<EngineName, { runs: RunRef[]; polls: Promise<Poll[]> }>();
  const pollAll = async (engine: EngineName, runs: RunRef[]): Promise<Poll[]> => {
    batches.delete(engine);
    const polls = await engines[engine].poll(runs);
    for (const poll of polls) {
      if ('fault' in poll && poll.fault) observer.health.failed(engine, poll.fault, poll.state !== 'unknown');
    }
    observer.health.worked(engine, polls.some(({ state }) => state === 'finished') ? 'run' : 'read');
    return polls;
  };
  return {
    engine: async (engine) => {
      const warnings = await engines[engine].check(modelsOf(config, engine));
      for (const warning of warnings) journal.warnings.add(warning);
      return true;
    },
    // An engine is asked about all of its runs at once, so that it can keep within its rate limit.
    poll: async ({ engine, run }) => {
      const runs: RunRef[] = [];
      const batch = batches.get(engine) ?? { runs, polls: Promise.resolve().then(() => pollAll(engine, runs)) };
      batches.set(engine, batch);
      const position = batch.runs.push(run) - 1;
      return (await batch.polls)[position] as Poll;
    },
    liveRuns: (engine) => {
      const recorded = snapshot.facts.records().flatMap(({ dispatches }) => dispatches);
      const sessions = new Set(recorded.map(({ session }) => session));
      return engines[engine].liveRuns(
        (name, session) =>
          !sessions.has(session) && itemOfSession(snapshot.repository.databaseId, name, session) !== undefined,
      );
    },
  };
}
