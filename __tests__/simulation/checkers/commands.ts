import { commandsOf } from '../view.js';
import type { Checker } from './checker.js';

/** A command that is stored and then not obeyed shows as a breach of the bounds. */
export const commands: Checker = {
  promise: 'a command is never lost',

  *afterRun({ world }, { action, beganAt, report, error }) {
    const isAcknowledged = report !== undefined || error?.message.includes('is stored');
    if (action === 'tick' || !isAcknowledged) return;
    const isStored = commandsOf(world).some((command) => command.action === action && command.at >= beganAt);
    if (!isStored) yield `"${action}" was acknowledged, and is on no dashboard.`;
  },
};
