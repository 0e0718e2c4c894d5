import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { usageSchema } from '../../engines/runner/result.js';
import { jsonText } from '../../model/json-text.js';
import type { Agent } from './agent.js';

const USAGE_FILE = 'usage.json';

/** Any program. No shell reads its arguments, its output is its answer, and its exit code says whether it finished. */
export const command: Agent = {
  keys: [],

  async prepare({ job, prompt, model, effort = '', home }) {
    const [promptFile, usageFile] = [join(home, 'prompt.md'), join(home, USAGE_FILE)];
    await Promise.all([writeFile(promptFile, prompt), writeFile(usageFile, '')]);
    const values = new Map([
      ['{prompt-file}', promptFile],
      ['{usage-file}', usageFile],
      ['{model}', model],
      ['{effort}', effort],
      ['{stage}', job.stage],
      ['{budget-usd}', String(job.capUsd)],
    ]);
    const fill = (argument: string): string => argument.replace(/\{[a-z-]+\}/g, (name) => values.get(name) ?? name);
    return { args: (job.program?.run ?? []).map(fill) };
  },

  async read({ ok, stdout }, { home }) {
    const total = jsonText(usageSchema).safeParse(await readFile(join(home, USAGE_FILE), 'utf8')).data ?? {};
    return { finished: ok, text: stdout, total };
  },
};
