import { quoted } from '../../model/clip.js';
import { type Detail, type Entry, type Item, textHash } from '../../model/issue.js';
import { flightLabels, hasLabel, IN_PROD_LABEL } from '../../model/labels.js';
import { MAX_DISPATCHES } from '../../model/record.js';
import { poolLogin } from '../../model/request.js';
import { ENGINES } from '../../model/stage.js';
import { SECOND } from '../../model/time.js';
import { isWriter } from '../approval.js';
import type { Context } from '../context.js';
import { firstLabel } from '../steering.js';
import type { Backlog } from './backlog.js';
import { firstHold, type Holding, heldByOpenIssues, heldByReference } from './dependencies.js';

const BREAKER_FAILURES = 2;
const TRACKING = 'It is a tracking issue: its tasks are implemented, and it is not.';

/** What holds an issue by its labels and text, and by the other open issues. It costs no read. */
export function heldByEntry(context: Context, backlog: Backlog, { number, labels, metadata }: Entry): string | null {
  const { labels: names, humanLabels } = context.config;
  const state = firstLabel(labels, [
    names.blocked,
    ...flightLabels(names),
    names.decomposed,
    names.done,
    IN_PROD_LABEL,
  ]);
  if (state) return `It also has the label "${state}".`;
  const human = firstLabel(labels, humanLabels);
  if (human) return `It has the label "${human}", so it waits for a person.`;
  const only = context.snapshot.orders.order?.bounds.onlyLabel;
  if (only !== undefined && !hasLabel(labels, only)) return `This order takes only issues labelled "${only}".`;
  if (metadata.problem) return metadata.problem;
  if (metadata.tracking) return TRACKING;
  if (metadata.engine !== undefined && !ENGINES.some((name) => name === metadata.engine)) {
    return `It asks for the engine ${quoted(metadata.engine)}. Choose from ${ENGINES.join(', ')}.`;
  }
  return heldByOpenIssues(context, backlog, number, metadata);
}

/** What holds an issue by what is read only just before a claim. */
export function heldByDetail(context: Context, backlog: Backlog, item: Item, detail: Detail): Holding {
  if (item.unreadable) return `Its record cannot be read: ${item.unreadable}.`;
  if (detail.openSubIssues > 0) return TRACKING;
  const person = detail.assignees.find(
    (assignee) => !assignee.bot && assignee.login.toLowerCase() !== poolLogin(context.config.mention),
  );
  if (person && context.config.skipAssigned) return `It is assigned to ${person.login}.`;
  return firstHold([
    heldByHistory(item),
    heldByQuestion(context, item),
    ...detail.blockers.map((blocker) => {
      if (!blocker) return 'It is blocked by an issue that this token cannot read.';
      return blocker.state === 'completed' ? null : heldByReference(context, backlog, blocker.reference);
    }),
    ...detail.pulls.map((pull) => heldByPull(context, item, pull)),
  ]);
}

function heldByHistory(item: Item): string | null {
  const record = item.stored?.value;
  if (!record) return null;
  if (record.dispatches.length >= MAX_DISPATCHES)
    return `It has had ${MAX_DISPATCHES} runs. Open a new issue for what is left.`;
  if (record.failures < BREAKER_FAILURES || record.approval.hash !== textHash(item)) return null;
  return `It has failed ${record.failures} times with this text. Edit the issue to try again.`;
}

/** A writer's comment counts as the answer. Making the issue ready waves the question aside. */
function heldByQuestion(context: Context, item: Item): Holding {
  const { needsAnswer, ready } = context.config.labels;
  const record = item.stored?.value;
  if (!hasLabel(item.labels, needsAnswer) || hasLabel(item.labels, ready)) return null;
  const since = record?.triage?.question === undefined ? Infinity : record.since - SECOND;
  const writers = item.remarks.filter(({ at }) => at > since).map(({ by }) => isWriter(context, by));
  if (writers.includes(true)) return null;
  return writers.includes(undefined) ? undefined : 'It waits for an answer.';
}

/** Anyone can open a pull request that claims to close an issue, so only a teammate's counts. */
function heldByPull(
  context: Context,
  item: Item,
  { number, author, fromFork, branch }: Detail['pulls'][number],
): Holding {
  if (!fromFork && branch === item.stored?.value.branch) return null;
  const teammate = author?.bot ? !fromFork : isWriter(context, author);
  return teammate === undefined
    ? undefined
    : teammate
      ? `${author?.login} has pull request #${number} open for it.`
      : null;
}
