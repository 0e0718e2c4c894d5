/** Installs the pinned CLIs as the worker would, before the checks lose the network. */
import { AGENTS } from '../../src/worker/agents/agents.js';
import { install } from '../../src/worker/install.js';
import { TOOLS } from './tools.js';

for (const { package: pinned } of Object.values(AGENTS)) {
  if (pinned) await install(pinned, TOOLS, process.env, new AbortController().signal);
}
