import type { Work } from '../../model/pull.js';
import { type ItemRecord, roundOf } from '../../model/record.js';
import { isWriter } from '../approval.js';
import type { Context } from '../context.js';
import { blockGivenUp, blockIfStalled } from '../endings.js';
import { block, park } from '../handover.js';
import { firstLabel } from '../steering.js';
import { type Step, unknown, wishFor } from '../step.js';
import { ciOf } from './checks.js';
import { awaitCi } from './ci.js';
import { fixOrBlock, type Gated, waitFor } from './gated.js';
import { merge, updateBranch } from './merge.js';
import { review } from './review.js';

/** Keeps the record small. A fix is told of every request all the same. */
const MAX_SERVED = 10;

/** Each condition either holds the pull request, by returning a step, or passes it on to the next. */
export function gate(context: Context, record: ItemRecord, { pull }: Work): Step {
  const base = context.need('base', record.base);
  if (base === null) {
    const next = 'Point its pull request at another branch, and merge it yourself.';
    return block(context, record, { key: 'no-base', what: `Its base, ${record.base}, no longer exists.`, next });
  }
  if (!pull || !base) return unknown(record, `its pull request and ${record.base}`);
  const gated: Gated = { context, record: { ...record, pull: pull.number }, pull, base };
  const held = afterLastRun(gated) ?? heldByPerson(gated) ?? outOfStep(gated) ?? requestedChanges(gated);
  if (held) return held;

  const ci = ciOf(context, pull, base);
  if (!ci) return unknown(record, 'its checks');
  if (ci.state !== 'green' && ci.state !== 'none') return awaitCi(gated, ci);
  if (ci.state === 'green' && mayHaveSkippedDraft(gated))
    return awaitCi(gated, { state: 'absent', why: 'its skipped checks to run' });
  // An update voids the review, so one that is certain to be needed comes first.
  if (pull.mergeState === 'BEHIND' && !pull.reviewDecision && context.config.merge !== 'human') {
    return updateBranch(gated, `${pull.base} requires it to be up to date.`);
  }
  return review(gated, ci.state === 'green') ?? merge(gated);
}

function afterLastRun({ context, record }: Gated): Step | undefined {
  const last = roundOf(record).at(-1);
  return last?.end.outcome === 'gave-up' ? blockGivenUp(context, record, last) : blockIfStalled(context, record);
}

/** Workflows often skip a draft, and the pool's undrafting does not start them again. */
function mayHaveSkippedDraft({ record, pull }: Gated): boolean {
  const pushedSince = roundOf(record).some(({ stage, end }) => stage === 'fix' && end.pushed);
  return Boolean(record.repairs) && !pushedSince && pull.checks.some(({ state }) => state === 'skipped');
}

function heldByPerson({ context, record, pull }: Gated): Step | undefined {
  const hold = (key: string, what: string, next: string): Step =>
    park(context, record, { key, what: `Pull request #${pull.number} ${what}.`, next });
  const label = firstLabel(pull.labels, [context.config.labels.blocked, ...context.config.humanLabels]);
  if (label) return hold('label', `has the label "${label}"`, 'Remove it when the pool may go on.');
  if (pull.draft) return hold('draft', 'was made a draft', 'Mark it ready when the pool may go on.');
  if (pull.base === record.base) return undefined;
  return hold('base', `now points at ${pull.base}`, `Merge it yourself, or point it back at ${record.base}.`);
}

function outOfStep(gated: Gated): Step | undefined {
  const { context, record, pull } = gated;
  if (pull.head !== record.head) return waitFor(gated, 'GitHub to show its last push', 'Close and reopen it.');
  if (pull.mergeable !== 'CONFLICTING') return undefined;
  const what = `Pull request #${pull.number} conflicts with ${pull.base}.`;
  return fixOrBlock(gated, 'conflict', context.config.limits.fixes, { what });
}

/** Each of a writer's requests gets one fix. Their review then stands until they lift it. */
function requestedChanges({ context, record, pull }: Gated): Step | undefined {
  const served = roundOf(record).flatMap(({ serves, end }) =>
    end.outcome === 'finished' || end.pushed ? (serves ?? []) : [],
  );
  const tried = roundOf(record).flatMap(({ serves }) => serves ?? []);
  const open = pull.changeRequests.filter(
    ({ id, author }) =>
      !served.includes(id) &&
      tried.filter((other) => other === id).length < context.config.limits.fixes &&
      (!author?.bot || isWriter(context, author)),
  );
  if (open.length === 0) return undefined;
  const why = `Started a fix for the changes that ${open.map(({ author }) => author?.login).join(', ')} requested.`;
  return wishFor(record, why, {
    stage: 'fix',
    cause: 'changes',
    serves: open.slice(0, MAX_SERVED).map(({ id }) => id),
  });
}
