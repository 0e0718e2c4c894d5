import { setVariable } from '../github/variables.js';
import type { Config } from '../model/config.js';
import { messageOf } from '../model/errors.js';
import { isOpen, type Orders } from '../model/order.js';
import { toIso } from '../model/time.js';
import type { Session } from './session.js';

/** Copies the order into repository variables for other workflows. The pool never reads them, so a failure only warns. */
export async function mirrorOrder(session: Session, config: Config, { order, paused }: Orders): Promise<string[]> {
  if (!config.variables || !order) return [];
  const values = {
    POOL_ENABLED: String(isOpen(order)),
    POOL_PAUSED: String(paused !== undefined),
    POOL_MAX_SLOTS: String(order.bounds.slots ?? config.slots),
    POOL_STARTED_AT: toIso(order.startedAt),
    POOL_STARTED_BY: order.startedBy,
  };
  try {
    for (const [name, value] of Object.entries(values)) await setVariable(session.github.client, name, value);
    return [];
  } catch (error) {
    return [
      `"variables: true" needs a token that may write variables, which the default one may not. ${messageOf(error)}`,
    ];
  }
}
