import type { ReviewAnswer } from '../../model/answers.js';
import type { Dispatch } from '../../model/dispatch.js';
import { placeOf } from '../../model/findings.js';
import { type ItemRecord, roundOf } from '../../model/record.js';
import { block, park, say, thenRequeue } from '../handover.js';
import { nextTry } from '../retry.js';
import { type Step, wishFor } from '../step.js';
import { fixOrBlock, type Gated } from './gated.js';

/** `undefined` once the head commit is approved, or needs no approval. */
export function review(gated: Gated, hasCi: boolean): Step | undefined {
  const { context, record, pull } = gated;
  if (!context.config.review && hasCi) return undefined;
  if (record.review?.commit !== pull.head) return askForReview(gated);

  const { answer, objections } = record.review;
  if (objects(answer)) {
    const { reviewRounds } = context.config.limits;
    const findings = { quote: answer.summary, list: findingLines(answer) };
    if (objections < reviewRounds) {
      return fixOrBlock(gated, 'changes', reviewRounds, {
        what: `The reviewer objects to #${pull.number}.`,
        ...findings,
      });
    }
    return block(context, record, {
      key: 'objections',
      what: `The reviewer still objects to #${pull.number} in round ${objections}.`,
      ...findings,
      next: `Judge the findings and merge it yourself or, for another round, clarify the issue, ${thenRequeue(context, record)}.`,
    });
  }
  if (hasCi || answer.tests === 'passed') return undefined;
  return park(context, record, {
    key: `untested:${pull.head}`,
    what: `The reviewer approves #${pull.number} but ran no tests, and the repository has no CI.`,
    quote: answer.summary,
    next: 'Test it and merge it yourself.',
  });
}

/** Binds the verdict to the commit that the reviewer was given, and puts any findings on the pull request. */
export function withReview(record: ItemRecord, { commit = '', aside }: Dispatch, answer: ReviewAnswer): ItemRecord {
  const objections = (record.review?.objections ?? 0) + (objects(answer) ? 1 : 0);
  const reviewed = { ...record, review: { commit, answer, objections } };
  if (!objects(answer) && answer.findings.length === 0 && !aside) return reviewed;
  return say(reviewed, {
    key: `review:${record.dispatches.length}`,
    on: 'pull',
    what: `The reviewer ${objects(answer) ? 'asks for changes to' : 'approves'} ${commit.slice(0, 7)}.`,
    quote: answer.summary,
    list: findingLines(answer),
  });
}

export function objects({ verdict, tests }: ReviewAnswer): boolean {
  return verdict !== 'approve' || tests === 'failed';
}

function askForReview({ context, record, pull }: Gated): Step {
  const tries = roundOf(record).filter(({ stage, commit }) => stage === 'review' && commit === pull.head);
  const again = nextTry(record, tries);
  if (!again) {
    return block(context, record, {
      key: 'no-verdict',
      what: `The reviewer gave no verdict on #${pull.number} in ${tries.length} tries.`,
      quote: tries.at(-1)?.end.note,
      next: `Review and merge it yourself, or change the review stage's model or cap, ${thenRequeue(context, record)}.`,
    });
  }
  const why =
    again.cause === 'reask'
      ? `Asked the reviewer of #${pull.number} for a readable verdict.`
      : `Started the review of #${pull.number}.`;
  return wishFor(record, why, { stage: 'review', ...again });
}

function findingLines({ findings }: ReviewAnswer): string[] {
  return findings.map((finding) => placeOf(finding) + finding.message);
}
