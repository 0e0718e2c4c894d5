import { z } from 'zod';

/** A login alone is not an identity: a person and an App can share one. */
export const actorSchema = z.object({ login: z.string(), bot: z.boolean() });
export type Actor = z.infer<typeof actorSchema>;

/** The default token's identity, which every workflow in the repository shares. */
export const GITHUB_ACTIONS: Actor = { login: 'github-actions', bot: true };

const BOT_SUFFIX = /\[bot\]$/;

/** GitHub writes an App's login with `[bot]` in some replies and without it in others. */
export function actorOf(login: string, bot = false): Actor {
  return { login: login.replace(BOT_SUFFIX, ''), bot: bot || BOT_SUFFIX.test(login) };
}

/** A deleted account has no actor, and is nobody. */
export function isAmong(actor: Actor | undefined, actors: readonly Actor[]): boolean {
  return actors.some((other) => other.bot === actor?.bot && other.login.toLowerCase() === actor.login.toLowerCase());
}

export function distinctActors(actors: readonly Actor[]): Actor[] {
  return actors.filter((actor, index) => !isAmong(actor, actors.slice(0, index)));
}
