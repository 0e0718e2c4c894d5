import { parseConfig } from '../config/parse.js';
import { messageOf } from '../model/errors.js';
import { planCaps } from '../plan/caps.js';
import { Journal } from './journal.js';
import { Observer } from './observer.js';
import { planWithReads } from './passes.js';
import type { Session } from './session.js';

/**
 * A typo in the config must not let agents spend without end. This cancels those at their caps and writes nothing: a
 * later tick books them, and tells from their cost why they ended. Answers whether any is still worth watching.
 */
export async function keepCaps(session: Session): Promise<boolean> {
  const { log, transport } = session.settings;
  const journal = new Journal(transport.signal);
  const observer = await Observer.open(
    session,
    journal,
    session.memory.config?.value ?? parseConfig('', 'the defaults'),
  );
  const { spent, busy } = await planWithReads(observer, planCaps);
  const outcomes = await Promise.allSettled(
    spent.map(async ({ item, engine, run }) => {
      await observer.engines[engine].cancel(run);
      log.info(`#${item}: Cancelled its run, which has reached its cap.`);
    }),
  );
  const failures = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? messageOf(outcome.reason) : []));
  for (const line of [...journal.errors, ...failures]) log.info(line);
  return busy || failures.length > 0;
}
