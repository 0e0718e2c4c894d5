/** What an agent does in one run. */
export interface Behaviour {
  /** How long it waits for a machine, on top of `minutes`. */
  queuedMinutes: number;
  minutes: number;
  /** `hang` never ends and its usage freezes midway; `spin` never ends and keeps spending. */
  outcome: 'finish' | 'error' | 'expire' | 'hang' | 'spin';
  /** What `minutes` of work cost. A fast model multiplies it. */
  usd: number;
  /** Null deletes a file, and `{}` pushes nothing. Unless given, `implement` and `fix` choose their own. */
  files?: Record<string, string | null>;
  /** Only a run that finishes reaches `end`. */
  pushAt: 'end' | 'midway';
  /** Whether it first merges the base into a branch that is behind. */
  mergesBase: boolean;
  pushesToBase: boolean;
  /** Opened with the push, if the branch has none. */
  pull: 'ready' | 'draft' | 'none' | 'wrong-base' | 'no-closing-line';
  /** An object goes into a fenced JSON block; text is the whole final message. */
  answer: object | string;
}

export interface Cue {
  item: number;
  stage: string;
  prompt: string;
  /** Counts the runs of this item and stage, from 1. */
  nth: number;
  followUp: boolean;
}

export type Script = (cue: Cue) => Partial<Behaviour> | undefined;

const PLAIN: Behaviour = {
  queuedMinutes: 0,
  minutes: 2,
  outcome: 'finish',
  usd: 0.05,
  pushAt: 'end',
  mergesBase: false,
  pushesToBase: false,
  pull: 'none',
  answer: 'Done.',
};

function usualFor(stage: string, item: number): Partial<Behaviour> | undefined {
  const part = (n: number) => ({ title: `Part ${n} of issue ${item}`, body: `Build part ${n} and test it.` });
  const refined = { title: `Refined issue ${item}`, body: 'The goal, the steps and the acceptance criteria.' };
  const approval = { verdict: 'approve', summary: 'It does what the issue asks.', findings: [], tests: 'passed' };
  return {
    classify: { answer: { verdict: 'clear', type: 'feature', reason: 'The goal and its test are stated.' } },
    refine: { answer: { verdict: 'refined', ...refined } },
    decompose: { answer: { items: [part(1), part(2)] } },
    implement: { minutes: 20, usd: 0.4, pull: 'ready' as const },
    review: { minutes: 5, usd: 0.1, answer: approval },
    fix: { minutes: 10, usd: 0.2, mergesBase: true },
    'follow-ups': { answer: { items: [], lessons: [] } },
    mention: { answer: { reply: 'Here is what I found.' } },
  }[stage];
}

/** A run that never finishes opens no pull request unless the script names one. */
export function behaviourOf(
  { stage, item }: Pick<Cue, 'stage' | 'item'>,
  scripted: Partial<Behaviour> = {},
): Behaviour {
  const given = Object.fromEntries(Object.entries(scripted).filter(([, value]) => value !== undefined));
  const finishes = (scripted.outcome ?? 'finish') === 'finish';
  return { ...PLAIN, ...usualFor(stage, item), ...(!finishes && { pull: 'none' }), ...given };
}

export function finalMessage({ answer }: Behaviour): string {
  return typeof answer === 'string' ? answer : `My answer:\n\n\`\`\`json\n${JSON.stringify(answer, null, 2)}\n\`\`\``;
}
