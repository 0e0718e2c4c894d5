import type { Item } from '../model/issue.js';
import { type ItemRecord, liveDispatch } from '../model/record.js';
import { HOUR } from '../model/time.js';
import { advance } from './advance.js';
import { type Heard, hear } from './asides/hearing.js';
import { Capacity, isActive } from './capacity.js';
import type { Context } from './context.js';
import { wantsToLand } from './gate/merge.js';
import { lostRecords, restore } from './lost.js';
import { ownerOf, owns } from './shards.js';
import { priorityOfItem, type Step } from './step.js';

/** A step for every item that has been read and has a record, or has just been asked something. */
export function advanceAll(context: Context): Capacity {
  const { facts } = context.snapshot;
  const capacity = new Capacity(context);
  const heard = hear(context);
  const rank = (item: Item | null): number =>
    item?.stored?.value.phase === 'gate' ? priorityOfItem(context, item) : 0;
  const items = facts.all('item').map(([number, item]) => ({ number, item, rank: rank(item) }));
  for (const { number, item } of items.sort((a, b) => a.rank - b.rank || a.number - b.number)) {
    const step = item && stepFor(context, item, heard.get(number));
    if (step && wantsToLand(step) && !context.snapshot.spoiled.has(number)) context.merging.add(number);
    if (item && step) capacity.take({ ...step, item });
    else if (item?.unreadable) context.warnings.add(`The record of #${number} cannot be read: ${item.unreadable}.`);
  }
  // The records find what the labels no longer show: a label taken off by hand, or a handed-over pull request merged.
  const ledger = facts.value('ledger', null);
  for (const record of ledger ? [...ledger.values(), ...lostRecords(context, ledger)] : []) {
    const handedOver = context.snapshot.firstTick && record.phase === 'blocked' && record.pull;
    const merged = handedOver && context.need('standing', { number: handedOver })?.state === 'completed';
    if (isActive(record) || merged || hasJustReplied(context, record)) context.need('item', record.item);
  }
  return capacity;
}

/** Nothing else would have it read again, to find a reply that two ticks have both posted. */
function hasJustReplied({ snapshot, now }: Context, { dispatches }: ItemRecord): boolean {
  const last = dispatches.at(-1);
  return snapshot.firstTick && last?.serves !== undefined && now - (last.end?.at ?? 0) <= HOUR;
}

function stepFor(context: Context, item: Item, heard: Heard | undefined): Step | undefined {
  const restored = restore(context, item);
  if (restored) return restored;
  const record = heard?.record ?? item.stored?.value;
  if (!record) return undefined;
  // A request that its owner has yet to hear holds the merge back, too.
  if (!owns(context, record)) return item.stored && lookOn(context, item, record);
  const step = advance(context, item, record);
  return heard
    ? { ...step, did: [...heard.did, ...(step.did ?? [])], writes: [...heard.writes, ...(step.writes ?? [])] }
    : step;
}

/** Another shard's item counts against the bounds and is otherwise left alone, except that shard 1 merges it. */
function lookOn(context: Context, item: Item, record: ItemRecord): Step {
  const live = liveDispatch(record) !== undefined;
  const step =
    context.snapshot.shard.index === 1 && record.phase === 'gate' && !live ? advance(context, item, record) : undefined;
  if (step && wantsToLand(step)) return { ...step, record };
  const rests = !isActive(record) || record.needs !== undefined || record.phase === 'decomposed';
  return {
    record,
    awaits: live ? 'agent' : rests ? 'person' : 'ci',
    why: record.needs ?? `Shard ${ownerOf(context, record)} has it.`,
    trouble: step?.trouble,
  };
}
