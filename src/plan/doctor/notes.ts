import type { SetupFinding } from '../../model/checkup.js';
import { enginesOf } from '../../model/config.js';
import type { Setup } from '../../model/setup.js';
import { usesWorker } from './worker.js';
import { poolJob, usesDefaultToken } from './workflow.js';

/** What needs no action, and what `doctor` cannot find out without writing. */
export function notesOf(setup: Setup, findings: SetupFinding[]): string[] {
  const { report, configFault, engines, inWorkflow } = setup;
  const { config } = report;
  const defaultToken = usesDefaultToken(setup);
  const unasked = enginesOf(config).filter((engine) => !engines.has(engine));
  const notes = [
    configFault !== undefined && 'The other checks used the default config.',
    config.merge === 'human'
      ? 'A person merges every pull request.'
      : config.protectedPaths.length > 0 && `A person merges whatever touches ${config.protectedPaths.join(', ')}.`,
    defaultToken
      ? 'The pool has the default token, whose pushes and merges start no workflow.'
      : 'The pool has a token of its own, so its pushes and merges start workflows.',
    ...report.warnings.filter((text) => !findings.some(({ problem }) => problem === text)),
    defaultToken && poolJob(setup)?.permissions !== undefined
      ? "Not checked: that the token can write. Its permissions were taken from the workflow's text."
      : 'Not checked: that the token can write to actions, contents, issues and pull requests. Only a write shows that.',
    !inWorkflow && "Not checked: the workflow's own token and secrets. Run its doctor action for those.",
    usesWorker(config) &&
      "Not checked: that the worker's secrets are set. Without AGENT_POOL_TOKEN its pull requests start no CI.",
    unasked.length > 0
      ? `Not checked: the key and the models of ${unasked.join(', ')}, since no key was given.`
      : 'Not checked: that the engine has credit and may push to this repository. Only a start shows that.',
  ];
  return notes.filter((note) => note !== false);
}
