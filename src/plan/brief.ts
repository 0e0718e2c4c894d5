import type { Dispatch } from '../model/dispatch.js';
import type { Item } from '../model/issue.js';
import type { Pull, Remark } from '../model/pull.js';
import type { ItemRecord } from '../model/record.js';
import type { Stage } from '../model/stage.js';
import { relevantLessons } from '../model/text/relevance.js';
import { type Brief, linkedPlan, logExcerpt } from '../prompts/index.js';
import { isWriter } from './approval.js';
import type { Context } from './context.js';
import { ciOf } from './gate/checks.js';
import { workOf } from './step.js';

const MAX_LOGS = 5;

/** What the agent is told, from the item's real state. `undefined` while a part that it cannot do without is unknown. */
export function briefFor(
  context: Context,
  item: Item,
  record: ItemRecord,
  dispatch: Dispatch,
  name: string,
): Brief | undefined {
  const { stage, cause, serves } = dispatch;
  const work = record.phase === 'triage' ? {} : workOf(context, record);
  const parts = [
    planOf(context, item, record.base),
    lessonsFor(context, item, stage),
    stage === 'refine' ? aboutRefining(context, item, record) : {},
    work?.pull ? aboutPull(context, work.pull, record) : work && {},
  ];
  if (parts.includes(undefined)) return undefined;
  const request = record.requests?.find(({ id, text }) => serves?.includes(id) && text !== '');
  const brief: Brief = {
    name,
    stage,
    cause,
    repository: context.snapshot.repository.name,
    base: record.base,
    issue: { number: item.number, title: item.title, body: item.body },
    branch: work?.branch && (work.pull?.state ?? 'open') === 'open' ? record.branch : undefined,
    foreign: item.pull !== undefined,
    request: request && { author: request.by, body: request.text },
    lastReview: record.review?.answer,
    problem: cause === 'reask' ? record.dispatches.at(-2)?.end?.note : undefined,
    instructions: context.config.stages[stage].instructions,
  };
  return Object.assign(brief, ...parts);
}

/** Lessons only help, so a run does not wait for ones that cannot be read. */
function lessonsFor(context: Context, item: Item, stage: Stage): Pick<Brief, 'lessons'> {
  if (context.config.followUps === 'off' || stage === 'classify') return {};
  const fresh = context.snapshot.facts.records().flatMap(({ lessons }) => lessons ?? []);
  const recorded = [...(context.need('ledger', null)?.values() ?? [])].flatMap(({ lessons }) => lessons ?? []);
  return {
    lessons: relevantLessons([...new Set([...fresh, ...recorded, ...(context.need('lessons', null) ?? [])])], item),
  };
}

function aboutRefining(context: Context, item: Item, { triage }: ItemRecord): Partial<Brief> | undefined {
  const answers = triage?.question === undefined ? [] : item.remarks.map(({ by, body }) => ({ author: by, body }));
  const feedback = byWriters(context, answers);
  return feedback && { type: triage?.type, vagueBecause: triage?.reason, question: triage?.question, feedback };
}

function planOf(context: Context, item: Item, branch: string): Pick<Brief, 'plan'> | undefined {
  const path = context.config.plans && linkedPlan(item.body, context.config.plans);
  if (!path) return {};
  const text = context.need('file', { branch, path });
  if (text === null) context.warnings.add(`#${item.number} links the plan ${path}, which is not on ${branch}.`);
  return text === undefined ? undefined : { plan: text === null ? undefined : { path, text } };
}

function aboutPull(context: Context, pull: Pull, record: ItemRecord): Partial<Brief> | undefined {
  const about = { number: pull.number, url: pull.url, author: pull.author?.login ?? 'ghost', headSha: pull.head };
  if (pull.state !== 'open') return pull.state === 'merged' ? { pull: about } : {};
  const base = context.need('base', record.base);
  const ci = base && ciOf(context, pull, base);
  const feedback = feedbackOf(context, pull);
  if (!ci || !feedback) return undefined;
  const failingChecks = (ci.state === 'red' ? ci.checks : []).map(({ name, url, workflow }, index) => {
    // A log that cannot be read does not hold the fix back: the agent can run the check itself.
    const log = workflow?.jobId && index < MAX_LOGS ? context.need('jobLog', workflow.jobId) : undefined;
    return { name, url, log: log ? logExcerpt(log) : undefined };
  });
  return {
    pull: about,
    ci: ci.state === 'green' || ci.state === 'red' || ci.state === 'none' ? ci.state : undefined,
    failingChecks,
    feedback,
  };
}

function feedbackOf(context: Context, { changeRequests, openThreads }: Pull): Brief['feedback'] {
  const threads = openThreads.map((id) => context.need('thread', id));
  if (!threads.every((thread) => thread !== undefined)) return undefined;
  return byWriters(context, [
    ...changeRequests.map(({ author, body }) => ({ author, body })),
    ...threads.flatMap(({ path, line, remarks }) => remarks.map((remark) => ({ ...remark, path, line }))),
  ]);
}

/** Strangers' remarks reach no prompt, even in a writer's thread. */
function byWriters(context: Context, remarks: Remark[]): Brief['feedback'] {
  const writers = remarks.map(({ author }) => isWriter(context, author));
  if (writers.includes(undefined)) return undefined;
  return remarks.flatMap((remark, index) =>
    writers[index] && remark.author ? { ...remark, author: remark.author.login } : [],
  );
}
