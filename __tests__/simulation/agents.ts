import type { Behaviour, Script } from '../world/cursor/cursor.js';
import type { Random } from './random.js';
import { CAP_USD } from './setting.js';

type Quirk = Partial<Behaviour>;

const ANY_STAGE: Quirk[] = [
  { outcome: 'error' },
  { outcome: 'expire' },
  { outcome: 'hang' },
  { outcome: 'spin', usd: CAP_USD / 2 },
  { usd: 2 * CAP_USD, minutes: 60 },
  { queuedMinutes: 30 },
  { answer: 'I have no verdict.' },
];

const CODING: Quirk[] = [
  { outcome: 'error', pushAt: 'midway' },
  { outcome: 'hang', pushAt: 'midway' },
  { files: {} },
  { files: { 'src/shared.ts': 'BROKEN' } },
  { files: { '.github/CODEOWNERS': '* @someone' } },
  { answer: { verdict: 'blocked', reason: 'It needs a key that I lack.' } },
];

const objection = { verdict: 'changes', summary: 'It lacks a test.', findings: [], tests: 'passed' };

function quirksOf(stage: string, item: number): Quirk[] {
  const pulls = (['draft', 'none', 'wrong-base', 'no-closing-line'] as const).map((pull) => ({ pull }));
  const conflict = { files: { 'src/shared.ts': `export const owner = ${item};\n` } };
  const classified = (verdict: string, type: string) => ({ answer: { verdict, type, reason: 'So it reads.' } });
  const debts = { items: [{ title: `Tidy up after issue ${item}`, body: 'Remove the old path.' }], lessons: ['Test.'] };
  return (
    {
      implement: [...CODING, ...pulls, conflict, conflict, conflict],
      fix: CODING,
      review: [{ answer: objection }, { answer: { ...objection, verdict: 'approve', tests: 'not-run' } }],
      classify: [classified('vague', 'bug'), classified('vague', 'intent'), classified('clear', 'intent')],
      refine: [{ answer: { verdict: 'question', question: 'For whom is it?' } }],
      'follow-ups': [{ answer: debts }],
    }[stage] ?? []
  );
}

/** Agents that misbehave at this rate. `quirky` collects the items whose agents did. */
export function randomAgents(random: Random, rate: number, quirky: Set<number>): Script {
  return ({ item, stage }) => {
    const usual = { minutes: random.pick([1, 3, 8, 15]), usd: random.pick([0.1, 0.4, 0.9]) };
    if (!random.chance(stage === 'classify' ? 2 * rate : rate)) return usual;
    quirky.add(item);
    const own = quirksOf(stage, item);
    return { ...usual, ...random.pick(own.length > 0 && random.chance(0.7) ? own : ANY_STAGE) };
  };
}
