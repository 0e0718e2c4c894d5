import type { Price } from './config.js';
import type { Tokens } from './engine.js';

const TOKENS_PER_PRICE = 1_000_000;

/** In US dollars. */
export function priceOfTokens(tokens: Tokens, price: Price): number {
  const kinds = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;
  return kinds.reduce((sum, kind) => sum + tokens[kind] * price[kind], 0) / TOKENS_PER_PRICE;
}
