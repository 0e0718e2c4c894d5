import { z } from 'zod';
import { section, word } from './fields.js';

const RUN_EXAMPLE = "[my-agent, --prompt, '{prompt-file}']";

const cliSchema = section({
  version: word('an exact version, such as 2.1.0')
    .overwrite((version) => version.replace(/^v/i, ''))
    .regex(/^\d+\.\d+\.\d+(?:-[\w.]+)?$/)
    .optional()
    .describe("The version of the CLI's npm package. Default: the one that this release was tested with."),
}).prefault({});

export const enginesSchema = section({
  claude: cliSchema.describe('Claude Code.'),
  codex: cliSchema.describe('The Codex CLI.'),
  command: section({
    run: z
      .array(z.string('one argument. Put a placeholder in quotes.'), `a list of arguments, such as ${RUN_EXAMPLE}.`)
      .min(1)
      .optional()
      .describe(
        'The program and its arguments, which no shell reads. The placeholders are {prompt-file}, {usage-file}, {model}, {effort}, {stage} and {budget-usd}.',
      ),
  })
    .prefault({})
    .describe('Any other agent.'),
});

interface Routing {
  engines: z.output<typeof enginesSchema>;
  stages: Record<string, { engine?: string }>;
}

export function requireProgram({ engines, stages }: Routing, context: z.RefinementCtx): void {
  for (const [stage, { engine }] of Object.entries(stages)) {
    if (engine !== 'command' || engines.command.run) continue;
    const message = `a program for it under \`engines.command.run\`, such as ${RUN_EXAMPLE}.`;
    context.addIssue({ code: 'custom', path: ['stages', stage, 'engine'], message });
  }
}
