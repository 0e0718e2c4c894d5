import type { Call } from '../call.js';
import { sha } from '../git.js';
import { isBot, iso } from '../state.js';

// biome-ignore lint/suspicious/noExplicitAny: the schema has already checked the arguments
export type Args = Record<string, any>;

export interface Context extends Call {
  nodeCount: number;
}

/** How a type's fields are read from the model. A type without such a table is served from plain objects. */
export type Fields<Source> = Record<string, (source: Source, args: Args, context: Context) => unknown>;

/** The fields that the model holds under the same name and in the same form. */
export function same<Source>(...names: (keyof Source & string)[]): Fields<Source> {
  return Object.fromEntries(names.map((name) => [name, (source: Source) => source[name]]));
}

export function time(at: number | null | undefined): string | null {
  return at == null ? null : iso(at);
}

/** A bot's login has no `[bot]` here, and a deleted account, `ghost`, is null. */
export function actor(login: string | null | undefined) {
  if (!login || login === 'ghost') return null;
  const bare = login.replace('[bot]', '');
  const url = `https://github.com/${isBot(login) ? 'apps/' : ''}${bare}`;
  return { __typename: isBot(login) ? 'Bot' : 'User', login: bare, url, id: () => `U_${sha(login).slice(0, 10)}` };
}
