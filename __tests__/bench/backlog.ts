import { HOUR, SECOND } from '../../src/model/time.js';
import type { World } from '../world/world.js';

const SENTENCE = 'The export should keep the order of the columns that the user chose in the table view. ';

export function prose(bytes: number): string {
  return SENTENCE.repeat(Math.ceil(bytes / SENTENCE.length)).slice(0, bytes);
}

/**
 * Two issues in five are closed, one is open without a state, and two are ready. Three in ten have an id. A quarter of
 * the ready ones depend on an id, half of them on an open issue's. Returns those that may run, in their turn.
 */
export function seedBacklog({ github, clock }: World, size: number, bodyBytes = 1000): number[] {
  const eligible: { number: number; priority: number }[] = [];
  for (let index = 0, ready = 0; index < size; index++) {
    const kind = ['closed', 'closed', 'open', 'ready', 'ready'][index % 5];
    const decade = index - (index % 10);
    const fields = index % 10 < 3 ? [`id: B${index}`] : [];
    const priority = (kind === 'ready' ? ready++ : index) % 4;
    // Each four ready issues have one that depends, at a priority that moves on every eight.
    const depends = kind === 'ready' && priority === Math.floor((ready - 1) / 8) % 4;
    const unmet = depends && decade % 20 === 0;
    if (depends) fields.push(`depends: B${decade + (unmet ? 2 : 0)}`);
    const { number } = github.createIssue({
      body: `${fields.length > 0 ? `---\n${fields.join('\n')}\n---\n` : ''}${prose(bodyBytes)}`,
      labels: [`prio:P${priority}`, ...(kind === 'ready' ? ['ready'] : [])],
      closed: kind === 'closed' ? 'COMPLETED' : undefined,
    });
    if (kind === 'ready' && !unmet) eligible.push({ number, priority });
    clock.advance(SECOND);
  }
  clock.advance(HOUR);
  return eligible.sort((a, b) => a.priority - b.priority || a.number - b.number).map(({ number }) => number);
}
