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
