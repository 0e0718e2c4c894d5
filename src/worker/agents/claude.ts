import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Tokens } from '../../model/engine.js';
import { pushesCode, type Stage } from '../../model/stage.js';
import { type Agent, eventsIn, refusalOf } from './agent.js';

const KEYS = ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN', 'ANTHROPIC_AUTH_TOKEN'];
const READ_TOOLS = 'Read,Grep,Glob';

const count = z.number().nonnegative().default(0);
const modelUsageSchema = z.object({
  inputTokens: count,
  outputTokens: count,
  cacheReadInputTokens: count,
  cacheCreationInputTokens: count,
});
const resultSchema = z.object({
  type: z.literal('result'),
  // Not `subtype`, which is "success" even after a 401.
  is_error: z.boolean(),
  terminal_reason: z.string().nullish(),
  api_error_status: z.number().nullish(),
  result: z.string().optional(),
  total_cost_usd: z.number().nonnegative(),
  modelUsage: z.record(z.string(), modelUsageSchema).default({}),
});

/** Claude Code. */
export const claude: Agent = {
  package: { name: '@anthropic-ai/claude-code', version: '2.1.358', script: 'cli-wrapper.cjs' },
  keys: KEYS,

  async prepare({ job, model, effort, home, resumes, env }) {
    const shellStart = join(home, 'shell-start.sh');
    await writeFile(shellStart, `unset ${KEYS.join(' ')}\n`);
    const args = [
      ...['--print', '--output-format=json', `--model=${model}`, `--max-budget-usd=${job.capUsd}`],
      // Otherwise the checkout's hooks and MCP servers would run, with the key.
      ...['--setting-sources=user', '--strict-mcp-config'],
      ...toolsFor(job.stage),
      ...(effort ? [`--effort=${effort}`] : []),
      ...(resumes ? [`--resume=${resumes}`] : []),
    ];
    const variables = {
      CLAUDE_CONFIG_DIR: home,
      CLAUDE_ENV_FILE: shellStart,
      // Its default keeps trying a bad key for three minutes.
      CLAUDE_CODE_MAX_RETRIES: env.CLAUDE_CODE_MAX_RETRIES ?? '6',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    };
    return { args, env: variables };
  },

  async read({ stdout, stderr }) {
    const end = eventsIn(stdout, resultSchema).at(-1);
    // It prints nothing until it ends, so only its own complaint tells a bad start from a crash.
    if (!end) return { finished: false, total: {}, unstarted: /^error:|no conversation found/im.test(stderr) };
    const refused = end.is_error && end.terminal_reason === 'api_error';
    return {
      finished: !end.is_error,
      text: end.result,
      total: { usd: end.total_cost_usd, tokens: tokensOf(Object.values(end.modelUsage)) },
      refusal: refused ? refusalOf(end.api_error_status ?? undefined, end.result ?? '') : undefined,
    };
  },
};

/** A reviewer needs a shell for the tests. Nothing that it changes leaves the machine. */
function toolsFor(stage: Stage): string[] {
  if (pushesCode(stage)) return ['--permission-mode=acceptEdits', '--allowed-tools=Bash'];
  if (stage === 'review') return ['--permission-mode=dontAsk', `--tools=${READ_TOOLS},Bash`, '--allowed-tools=Bash'];
  return ['--permission-mode=dontAsk', `--tools=${READ_TOOLS}`, '--restricted'];
}

function tokensOf(models: z.infer<typeof modelUsageSchema>[]): Tokens {
  const sum = (field: keyof (typeof models)[number]): number => models.reduce((total, used) => total + used[field], 0);
  return {
    input: sum('inputTokens'),
    output: sum('outputTokens'),
    cacheRead: sum('cacheReadInputTokens'),
    cacheWrite: sum('cacheCreationInputTokens'),
  };
}
