import type { RunnerEngineName } from '../model/stage.js';
import { AGENTS } from './agents/agents.js';
import { BOT_IDENTITY } from './git.js';

/** The runner's tokens, and the files through which a step steers the later ones. */
const RUNNER_ONLY = /^(?:INPUT_|ACTIONS_|GH_TOKEN$|GITHUB_(?:TOKEN|ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$)/;

/** The job's variables as a program may see them: with no key but that of its own engine, if it is an agent. */
export function variablesFor(env: NodeJS.ProcessEnv, engine?: RunnerEngineName): NodeJS.ProcessEnv {
  // Which keys a command needs is not known, so the workflow decides.
  const others = Object.entries(engine === 'command' ? {} : AGENTS).filter(([name]) => name !== engine);
  const withheld = others.flatMap(([, { keys }]) => keys);
  const kept = Object.entries(env).filter(([name]) => !RUNNER_ONLY.test(name) && !withheld.includes(name));
  return { ...Object.fromEntries(kept), ...BOT_IDENTITY };
}
