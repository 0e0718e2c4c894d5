import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Tokens } from '../../model/engine.js';
import { pushesCode } from '../../model/stage.js';
import { type Agent, eventsIn, refusalOf, type Task } from './agent.js';

const KEY = 'CODEX_API_KEY';

const count = z.number().nonnegative().default(0);
/** Its input count includes the tokens that were read from the cache or written to it. */
const tokensSchema = z
  .object({ input_tokens: count, cached_input_tokens: count, cache_write_input_tokens: count, output_tokens: count })
  .transform(
    (used): Tokens => ({
      input: Math.max(0, used.input_tokens - used.cached_input_tokens - used.cache_write_input_tokens),
      output: used.output_tokens,
      cacheRead: used.cached_input_tokens,
      cacheWrite: used.cache_write_input_tokens,
    }),
  );

const messageSchema = z.object({ item: z.object({ type: z.literal('agent_message'), text: z.string() }) });
const endSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('turn.completed'), usage: tokensSchema }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
]);
const meterSchema = z.object({ payload: z.object({ info: z.object({ total_token_usage: tokensSchema }) }) });

/** OpenAI's Codex CLI. */
export const codex: Agent = {
  package: { name: '@openai/codex', version: '0.177.4', script: 'bin/codex.js' },
  keys: [KEY],

  async prepare(task) {
    const { job, model, home, workspace, resumes } = task;
    await writeFile(join(home, 'config.toml'), settingsOf(task));
    // A reviewer has to build and test. Nothing that it changes leaves the machine.
    const sandbox = pushesCode(job.stage) || job.stage === 'review' ? 'workspace-write' : 'read-only';
    // Without `--cd`, a continued session works in the folder that it had on the other machine.
    const options = ['--json', '--ignore-rules', `--sandbox=${sandbox}`, `--cd=${workspace}`, `--model=${model}`];
    return { args: ['exec', ...options, ...(resumes ? ['resume', resumes] : []), '-'], env: { CODEX_HOME: home } };
  },

  async read({ ok, stdout }) {
    const end = eventsIn(stdout, endSchema).at(-1);
    const text = eventsIn(stdout, messageSchema).at(-1)?.item.text;
    if (!end) return { finished: false, text, total: {}, unstarted: stdout.trim() === '' };
    if (end.type === 'turn.completed') return { finished: ok, text, total: { tokens: end.usage } };
    const { message } = end.error;
    const status = /status:? (\d{3})/.exec(message)?.[1] ?? (message.includes('invalid_request') ? 400 : undefined);
    return { finished: false, total: {}, refusal: refusalOf(status ? Number(status) : undefined, message) };
  },

  meter(session) {
    const counts = session.split('\n').filter((line) => line.includes('"total_token_usage"'));
    return { tokens: eventsIn(counts.slice(-2).join('\n'), meterSchema).at(-1)?.payload.info.total_token_usage };
  },
};

/** The checkout is not marked as trusted, so Codex ignores the settings, hooks and MCP servers in it. */
function settingsOf({ effort, env, workspace }: Task): string {
  const settings = {
    approval_policy: 'never',
    check_for_update_on_startup: false,
    'analytics.enabled': false,
    'feedback.enabled': false,
    model_reasoning_effort: effort,
    model_provider: 'pool',
    'model_providers.pool.name': 'OpenAI',
    'model_providers.pool.base_url': env.OPENAI_BASE_URL || 'https://api.openai.com/v1',
    'model_providers.pool.env_key': KEY,
    'model_providers.pool.wire_api': 'responses',
    'shell_environment_policy.exclude': [KEY],
    // For merging the base and for installing dependencies, whose caches are in the home folder.
    'sandbox_workspace_write.writable_roots': [join(workspace, '.git'), env.HOME].filter(Boolean),
    'sandbox_workspace_write.network_access': true,
    [`projects.${JSON.stringify(workspace)}.trust_level`]: 'untrusted',
  };
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return given.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join('');
}
