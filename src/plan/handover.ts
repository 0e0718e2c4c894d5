import { clip } from '../model/clip.js';
import { formatUsd, usdOf } from '../model/ledger.js';
import type { Notice } from '../model/notice.js';
import { type ItemRecord, inPhase, roundOf } from '../model/record.js';
import { counted } from '../model/text/compose.js';
import type { Context } from './context.js';
import { type Step, settled } from './step.js';

/** What a person is told. The key names the event within the round. */
export type Handover = Pick<Notice, 'key' | 'what' | 'quote' | 'list'> & { next: string };

const MAX_QUOTE_CHARS = 1500;

/** The pool gives the issue up until a person makes it ready again. */
export function block(context: Context, record: ItemRecord, handover: Handover): Step {
  const blocked = handOver(context, inPhase(record, 'blocked', context.now), handover);
  return settled(blocked, `Blocked. ${handover.what}`);
}

/** The pool keeps the issue and frees its slot, and goes on by itself once the person has acted. */
export function park(context: Context, record: ItemRecord, handover: Handover): Step {
  const parked = handOver(context, record, handover);
  const did = parked.needs === record.needs ? [] : [`Asked a person. ${handover.what}`];
  return { record: parked, awaits: 'person', why: needsOf(handover), did };
}

/** The closing words of a remedy that ends in another try. */
export function thenRequeue({ config: { labels } }: Context, { phase }: ItemRecord): string {
  const entry = phase === 'triage' || phase === 'new' ? labels.new : labels.ready;
  return `then replace the label "${labels.blocked}" with "${entry}"`;
}

/** Queues a comment, unless this round has had it. */
export function say(record: ItemRecord, notice: Notice): ItemRecord {
  if (record.said.includes(notice.key)) return record;
  const posted = { ...notice, key: `${record.revision}:${notice.key}` };
  return { ...record, outbox: [...record.outbox, posted], said: [...record.said, notice.key] };
}

function handOver(context: Context, record: ItemRecord, handover: Handover): ItemRecord {
  const { by } = record.approval;
  return say(
    { ...record, needs: needsOf(handover) },
    {
      ...handover,
      quote: handover.quote && clip(handover.quote, MAX_QUOTE_CHARS),
      on: 'issue',
      tried: triedSoFar(record),
      tell: context.config.trustedBots.includes(by.toLowerCase()) ? undefined : by,
    },
  );
}

function needsOf({ what, next }: Handover): string {
  return `${what} ${next}`;
}

function triedSoFar(record: ItemRecord): string | undefined {
  const round = roundOf(record);
  if (round.length === 0) return undefined;
  const stages = [...new Set(round.map(({ stage }) => stage))].map((stage) => {
    const runs = round.filter((dispatch) => dispatch.stage === stage).length;
    return counted(runs, `${stage} run`);
  });
  return `${stages.join(', ')}, for ${formatUsd(usdOf(round))}.`;
}
