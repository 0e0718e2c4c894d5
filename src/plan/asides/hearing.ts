import { runRefOf } from '../../model/dispatch.js';
import type { Item } from '../../model/issue.js';
import { isOpen } from '../../model/order.js';
import type { Write } from '../../model/plan.js';
import { type ItemRecord, isInFlight, liveDispatch } from '../../model/record.js';
import type { Call } from '../../model/request.js';
import { isWriter } from '../approval.js';
import { blankRecord } from '../blank.js';
import type { Context } from '../context.js';

/** An item's record with the calls that it has just heard, and the reactions that show it. */
export interface Heard {
  record: ItemRecord;
  writes: Write[];
  did: string[];
}

/** Both keep the record inside a comment. A call that has to wait is heard when there is room. */
const MAX_WAITING = 3;
const MAX_HEARD = 100;
/** Each new name costs a request, and anyone can comment. */
const MAX_CALLERS = 30;

/** Takes writers' new calls into the records, which is what makes each of them count once. */
export function hear(context: Context): Map<number, Heard> {
  const { snapshot } = context;
  const heard = new Map<number, Heard>();
  if (!isOpen(snapshot.orders.order) || !snapshot.stirred) return heard;
  const [ledger, comments] = [context.need('ledger', null), context.need('calls', null)];
  const onPulls = snapshot.pullsStirred ? context.need('pullCalls', null) : [];
  if (!ledger || !comments || !onPulls) return heard;

  const records = [...ledger.values(), ...snapshot.facts.records()];
  const known = new Set(records.flatMap((record) => record.heard ?? []));
  const calls = [...comments, ...onPulls].filter(({ id }) => !known.has(id)).sort((one, other) => one.at - other.at);
  const callers = [...new Set(calls.map(({ by }) => by.login).reverse())].slice(0, MAX_CALLERS);
  for (const call of calls.filter(({ by }) => callers.includes(by.login) && isWriter(context, by))) {
    const item = addresseeOf(context, call, records);
    if (!item || item.unreadable) continue;
    const approval = { by: call.by.login, at: call.at, hash: '' };
    const before = heard.get(item.number) ?? {
      record: item.stored?.value ?? blankRecord(context, item, approval, 'released'),
      writes: [],
      did: [],
    };
    const { heard: ids = [], requests = [] } = before.record;
    if (ids.includes(call.id) || ids.length >= MAX_HEARD || requests.length >= MAX_WAITING) continue;
    const request = {
      id: call.id,
      by: call.by.login,
      text: call.text,
      onPull: item.pull !== undefined || item.number !== call.on,
    };
    heard.set(item.number, {
      record: { ...before.record, heard: [...ids, call.id], requests: [...requests, request] },
      writes: call.reactable ? [...before.writes, { kind: 'react', subjectId: call.reactable }] : before.writes,
      did: [...before.did, `Heard ${call.by.login}'s request.`],
    });
  }
  return heard;
}

/** A call on the pool's own pull request is for its issue, which has the one agent. */
function addresseeOf(context: Context, call: Call, records: readonly ItemRecord[]): Item | null | undefined {
  const subject = context.need('item', call.on);
  if (!subject?.pull || subject.pull.fromFork) return subject;
  const { branch } = subject.pull;
  const candidates = records.filter((one) => one.item !== call.on && (isInFlight(one) || one.pull === call.on));
  const branches = candidates.map((record) => branchOf(context, record));
  const owner = candidates[branches.indexOf(branch)];
  if (!owner) return branches.includes(undefined) ? undefined : subject;
  // Nobody asked for this one: it is the standing order to review people's pull requests.
  return call.text === '' ? undefined : context.need('item', owner.item);
}

/** An agent can open its pull request before any tick has noted the branch that it chose. `null` is none. */
function branchOf(context: Context, record: ItemRecord): string | null | undefined {
  const dispatch = liveDispatch(record);
  if (record.branch !== undefined || dispatch?.stage !== 'implement') return record.branch ?? null;
  const poll = context.need('poll', { engine: dispatch.engine, run: runRefOf(dispatch) });
  if (!poll || poll.state === 'unknown') return undefined;
  return poll.state === 'missing' ? null : (poll.branch ?? null);
}
