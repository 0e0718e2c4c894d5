import type { Checker } from './checker.js';

/** A forged command that counted shows as a breach of the bounds, and work that a new token orphans as stranded. */
export const trust: Checker = {
  promise: 'only writers steer',

  *afterStart({ story }, { name, item, stage, prompt }) {
    if (story.unasked.has(item)) yield `${name} started, and no writer asked for it.`;
    for (const [words, inBodyOf] of story.unapproved) {
      // A writer who asks about an issue has chosen to show the agent its text.
      const isShown = inBodyOf === item && story.calledOn.has(item) && stage === 'mention';
      if (prompt.includes(words) && !isShown) yield `${name} was told a stranger's words, ${words}.`;
    }
  },
};
