/** The dashboard's label. It is the same under every preset, so that `stop` works without a readable config. */
export const DASHBOARD_LABEL = 'agent-pool';

/** Marks delivered work, beside `done`. The pool reads it and never writes it. */
export const IN_PROD_LABEL = 'in-prod';

const DEFAULT_LABELS = {
  new: 'agent:new',
  classifying: 'agent:classifying',
  refining: 'agent:refining',
  designing: 'agent:designing',
  needsAnswer: 'agent:needs-answer',
  decomposed: 'agent:decomposed',
  ready: 'ready',
  inProgress: 'in-progress',
  hasPr: 'in-progress',
  done: 'done',
  blocked: 'blocked',
  reviewPending: 'review:pending',
  reviewRunning: 'review:running',
  reviewDone: 'review:done',
  mentionHandled: 'mention:handled',
  refinePrefix: 'refine:',
  attemptPrefix: 'attempt:',
  priorityPrefix: 'prio:P',
  byPrefix: 'by:',
  batchPrefix: 'batch:',
};

export type LabelNames = typeof DEFAULT_LABELS;

export const LABEL_PRESETS = {
  default: DEFAULT_LABELS,
  pt: {
    new: '~workflow:nova',
    classifying: '~workflow:em_revisao',
    refining: '~workflow:em_refinamento',
    designing: '~workflow:em_arquitetura',
    needsAnswer: '~workflow:aguardando_stakeholder',
    decomposed: '~workflow:decomposta',
    ready: '~workflow:revisada',
    inProgress: '~workflow:em_implementacao',
    hasPr: '~workflow:em_pr',
    done: '~workflow:concluida',
    blocked: '~workflow:bloqueada',
    reviewPending: '~review:pendente',
    reviewRunning: '~review:em_andamento',
    reviewDone: '~review:concluida',
    mentionHandled: '~mention:processado',
    refinePrefix: '~refine:',
    attemptPrefix: '~attempt:',
    priorityPrefix: '~prioridade:',
    byPrefix: '~by:',
    batchPrefix: '~batch:',
  },
} satisfies Record<string, LabelNames>;

/** GitHub compares label names without regard to case. */
export function sameLabel(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

export function hasLabel(labels: readonly string[], ...names: readonly string[]): boolean {
  return labels.some((label) => names.some((name) => sameLabel(label, name)));
}

/** The labels that say that the pool, or someone, is at work on an issue. */
export function flightLabels(names: LabelNames): string[] {
  return [...new Set([names.inProgress, names.hasPr, names.classifying, names.refining, names.designing])];
}

/** Whether it is one that the pool keeps count or a place with, such as `attempt:2`. */
export function isCounterLabel(names: LabelNames, label: string): boolean {
  const after = (prefix: string): string =>
    sameLabel(label.slice(0, prefix.length), prefix) ? label.slice(prefix.length) : '';
  const counts = [names.attemptPrefix, names.refinePrefix, names.byPrefix].some((prefix) =>
    /^\d+$/.test(after(prefix)),
  );
  return counts || /^[\da-f]{8}$/.test(after(names.batchPrefix));
}

/** Whether it says where an issue stands with the pool. A priority is the people's. */
export function isPoolLabel(names: LabelNames, label: string): boolean {
  return hasLabel([...Object.values(names), DASHBOARD_LABEL, IN_PROD_LABEL], label) || isCounterLabel(names, label);
}
