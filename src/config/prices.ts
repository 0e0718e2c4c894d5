import { z } from 'zod';
import type { Price } from '../model/config.js';
import { section, spelled } from './fields.js';
import { readPrice } from './spellings.js';

export const PRICES_AS_OF = '2027-01-02';

const GROK: Price = { input: 2, output: 6, cacheRead: 0.5, cacheWrite: 2 };

/** Cursor's list prices with `fast=false`. It lists none for cache writes, so they are priced as input. */
const LIST_PRICES: ReadonlyMap<string, Price> = new Map([
  ['composer-2.5', { input: 0.5, output: 2.5, cacheRead: 0.2, cacheWrite: 0.5 }],
  ['grok-4.5', GROK],
  ['grok-4.6', GROK],
  ['grok-4.7', GROK],
]);

const PER_MILLION = 'US dollars per million tokens';
// Free input and output would book every run at nothing, and so lift every cap.
const price = spelled(readPrice, z.number(`${PER_MILLION}, above zero, such as 2.50.`).positive()).optional();
const cachePrice = spelled(readPrice, z.number(`${PER_MILLION}, such as 0.20.`).nonnegative()).optional();

const priceSchema = section({
  input: price.describe(`${PER_MILLION} of input. Required for a model with no list price.`),
  output: price.describe(`${PER_MILLION} of output. Required for a model with no list price.`),
  'cache-read': cachePrice.describe(`${PER_MILLION} read from the cache. Default: the list price, else \`input\`.`),
  'cache-write': cachePrice.describe(`${PER_MILLION} written to the cache. Default: the list price, else \`input\`.`),
});
type PriceForm = z.output<typeof priceSchema>;

export const pricesSchema = z
  .record(z.string(), priceSchema, 'a price for each model, such as my-model: { input: 1, output: 5 }.')
  .superRefine((forms, context) => {
    for (const [model, form] of Object.entries(forms)) {
      if (priceOf(model, form)) continue;
      context.addIssue({ code: 'custom', path: [model], message: 'both `input` and `output`: it has no list price.' });
    }
  });

export function priceTable(forms: Record<string, PriceForm>): Record<string, Price> {
  // An issue may name any model, and `constructor` must not look like one that has a price.
  const table: Record<string, Price> = Object.assign(Object.create(null), Object.fromEntries(LIST_PRICES));
  for (const [model, form] of Object.entries(forms)) {
    const own = priceOf(model, form);
    if (own) table[model] = own;
  }
  return table;
}

function priceOf(model: string, form: PriceForm): Price | undefined {
  const listed = LIST_PRICES.get(model);
  const input = form.input ?? listed?.input;
  const output = form.output ?? listed?.output;
  if (input === undefined || output === undefined) return undefined;
  return {
    input,
    output,
    cacheRead: form['cache-read'] ?? listed?.cacheRead ?? input,
    cacheWrite: form['cache-write'] ?? listed?.cacheWrite ?? input,
  };
}
