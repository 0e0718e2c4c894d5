import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { CONFIG_PATH } from '../model/config.js';
import { WORKER_FILE } from '../model/runner.js';
import type { EngineName } from '../model/stage.js';
import type { Answer } from './answer.js';
import { TEMPLATES, WORKER_TEMPLATES } from './templates.js';

const KEY_STEPS: Record<EngineName, string> = {
  cursor: 'Store a Cursor API key as the repository secret CURSOR_API_KEY.',
  claude: 'Store an Anthropic API key as the repository secret ANTHROPIC_API_KEY.',
  codex: `Store an OpenAI API key as the repository secret OPENAI_API_KEY, and its prices in ${CONFIG_PATH}.`,
  command: `Name your program in ${CONFIG_PATH}, and pass its key to the agent's step in ${WORKER_FILE}.`,
};
const WORKER_STEPS = [
  'Store a token that may write contents, pull requests and actions as AGENT_POOL_TOKEN, so that its pushes get CI.',
  `In ${WORKER_FILE}, add your set-up steps.`,
];
const LAST_STEPS = [
  'Commit these files and push them to the default branch.',
  'Label an issue "ready", and run "agent-pool doctor".',
];

/** Writes the workflows and a commented config under the repository's root. It overwrites nothing. */
export async function init(root: string, engine: EngineName): Promise<Answer> {
  const onRunners = engine !== 'cursor';
  const files = await Promise.all(
    Object.entries({ ...TEMPLATES, ...(onRunners && WORKER_TEMPLATES) }).map(async ([path, template]) => {
      const text = await readFile(template, 'utf8');
      const content = onRunners && path === CONFIG_PATH ? withEngine(text, engine) : text;
      return { path, created: await create(join(root, path), content) };
    }),
  );
  const lines = files.map(({ path, created }) => (created ? `Wrote ${path}.` : `Kept ${path}, which exists already.`));
  const keptConfig = files.some(({ path, created }) => path === CONFIG_PATH && !created);
  const steps = [
    ...(onRunners && keptConfig ? [`Set "engine: ${engine}" under "stages" in ${CONFIG_PATH}.`] : []),
    KEY_STEPS[engine],
    ...(onRunners ? WORKER_STEPS : []),
    ...LAST_STEPS,
  ].map((step, index) => `  ${index + 1}. ${step}`);
  return { text: [...lines, '', 'Next:', ...steps].join('\n'), json: [{ root, files }] };
}

/** In place of the commented example of `stages`. */
function withEngine(config: string, engine: EngineName): string {
  const program = `\n# Your agent and its arguments.\nengines:\n  command: { run: [./agent.sh, '{prompt-file}'] }\n`;
  const stages = `stages:\n  default: { engine: ${engine} }\n`;
  return config.replace(/^# stages:\n(?:#.*\n)*/m, stages) + (engine === 'command' ? program : '');
}

async function create(path: string, content: string): Promise<boolean> {
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
