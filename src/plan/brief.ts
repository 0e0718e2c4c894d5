import type { Dispatch } from '../model/dispatch.js';
import type { Item } from '../model/issue.js';
import type { Pull } from '../model/pull.js';
import type { ItemRecord } from '../model/record.js';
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
  { stage, cause }: Dispatch,
  name: string,
): Brief | undefined {
  const work = workOf(context, record);
  const plan = planOf(context, item, record.base);
  const pull = work?.pull?.state === 'open' ? work.pull : undefined;
  const about = pull ? aboutPull(context, pull, record) : {};
  if (!work || !plan || !about) return undefined;
  return {
    name,
    stage: stage as Brief['stage'],
    cause,
    repository: context.snapshot.repository.name,
    base: record.base,
    issue: { number: item.number, title: item.title, body: item.body },
    branch: record.branch,
    lastReview: record.review?.answer,
    problem: cause === 'reask' ? record.dispatches.at(-2)?.end?.note : undefined,
    instructions: context.config.stages[stage].instructions,
    ...plan,
    ...about,
  };
}

function planOf(context: Context, item: Item, branch: string): Pick<Brief, 'plan'> | undefined {
  const path = context.config.plans && linkedPlan(item.body, context.config.plans);
  if (!path) return {};
  const text = context.need('file', { branch, path });
  if (text === null) context.warnings.add(`#${item.number} links the plan ${path}, which is not on ${branch}.`);
  return text === undefined ? undefined : { plan: text === null ? undefined : { path, text } };
}

function aboutPull(context: Context, pull: Pull, record: ItemRecord): Partial<Brief> | undefined {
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
    pull: { number: pull.number, url: pull.url, author: pull.author?.login ?? 'ghost', headSha: pull.head },
    ci: ci.state === 'green' || ci.state === 'red' || ci.state === 'none' ? ci.state : undefined,
    failingChecks,
    feedback,
  };
}

/** Strangers' remarks reach no prompt, even in a writer's thread. */
function feedbackOf(context: Context, { changeRequests, openThreads }: Pull): Brief['feedback'] {
  const threads = openThreads.map((id) => context.need('thread', id));
  if (!threads.every((thread) => thread !== undefined)) return undefined;
  const remarks = [
    ...changeRequests.map(({ author, body }) => ({ author, body })),
    ...threads.flatMap(({ path, line, remarks }) => remarks.map((remark) => ({ ...remark, path, line }))),
  ].map((remark) => ({ remark, writer: isWriter(context, remark.author) }));
  if (remarks.some(({ writer }) => writer === undefined)) return undefined;
  return remarks.flatMap(({ remark, writer }) =>
    writer && remark.author ? { ...remark, author: remark.author.login } : [],
  );
}
