import type { Config } from '../model/config.js';
import type { Dispatch, End } from '../model/dispatch.js';
import type { Usage } from '../model/engine.js';
import { priceOfTokens } from '../model/price.js';

type Cost = Pick<End, 'usd' | 'basis'>;

/** The engine's own figure, or else its tokens at list price. */
export function measuredCost(config: Config, dispatch: Dispatch, usage: Usage | undefined): Cost | undefined {
  if (usage?.usd !== undefined) return { usd: usage.usd, basis: 'reported' };
  const price = config.prices[dispatch.model.toLowerCase()];
  const tokens = usage?.tokens;
  if (!price || !tokens || amountUsed(usage) === 0) return undefined;
  return { usd: priceOfTokens(tokens, price), basis: 'tokens' };
}

/** A run whose cost is unknown has not. */
export function hasReachedCap(config: Config, dispatch: Dispatch, usage: Usage | undefined): boolean {
  return (measuredCost(config, dispatch, usage)?.usd ?? 0) >= dispatch.capUsd;
}

/** A run that cannot be priced is booked at its cap, never as free. */
export function bookedCost(config: Config, dispatch: Dispatch, usage: Usage | undefined): Cost {
  return measuredCost(config, dispatch, usage) ?? { usd: dispatch.capUsd, basis: 'cap' };
}

/** A number that grows while a run works, in no particular unit. */
export function amountUsed(usage: Usage | undefined): number {
  return Object.values(usage?.tokens ?? {}).reduce((sum, count) => sum + count, 0) || (usage?.usd ?? 0);
}
