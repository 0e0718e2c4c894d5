import { type Entry, formatReference, type Standing } from '../../model/issue.js';
import { hasLabel, IN_PROD_LABEL } from '../../model/labels.js';
import type { Metadata, Reference } from '../../model/metadata/index.js';
import type { Context } from '../context.js';
import { type Backlog, localNumber } from './backlog.js';

/** Why an issue is held, `null` if nothing holds it, and `undefined` while that is unknown. */
export type Holding = string | null | undefined;

/** The first reason among several. One known reason is enough, whatever else is unknown. */
export function firstHold(holdings: Holding[]): Holding {
  return holdings.find((holding) => typeof holding === 'string') ?? (holdings.includes(undefined) ? undefined : null);
}

/** What the open issues alone can tell, at no cost in reads. */
export function heldByOpenIssues(
  context: Context,
  backlog: Backlog,
  number: number,
  metadata: Metadata,
): string | null {
  const cycle = backlog.cycleThrough(number);
  if (cycle) return `It is in a dependency cycle: ${cycle}. Remove one of those dependencies.`;
  const carriers = metadata.dependsOnIds.map((id) => backlog.openCarriers(id));
  const numbers = [
    ...metadata.depends.flatMap(localNumber),
    ...carriers.flatMap((all) => (all.length === 1 ? all : [])),
  ];
  const open = numbers.flatMap((dependency) => {
    const standing = backlog.standingOf(dependency);
    return standing?.state === 'open' ? [holdFor(context, { number: dependency }, standing)] : [];
  });
  return firstHold(open) ?? null;
}

export function heldByDependencies(context: Context, backlog: Backlog, number: number, metadata: Metadata): Holding {
  return firstHold([
    ...metadata.depends.map((reference) => heldByReference(context, backlog, reference)),
    ...metadata.dependsOnIds.map((id) => heldById(context, backlog, number, id)),
  ]);
}

function holdFor(context: Context, reference: Reference, standing: Standing | null): string | null {
  const name = formatReference(reference);
  if (!standing) return `It depends on ${name}, which does not exist or which this token cannot read.`;
  if (standing.state === 'completed' || hasLabel(standing.labels, context.config.labels.done, IN_PROD_LABEL))
    return null;
  if (standing.state === 'open') return `It waits for ${name}.`;
  return `It depends on ${name}, which was closed without being completed. Remove that dependency or reopen it.`;
}

export function heldByReference(context: Context, backlog: Backlog, reference: Reference): Holding {
  const known = reference.repository === undefined ? backlog.standingOf(reference.number) : undefined;
  const standing = known ?? context.need('standing', reference);
  return standing === undefined ? undefined : holdFor(context, reference, standing);
}

function heldById(context: Context, backlog: Backlog, number: number, id: string): Holding {
  const carriers = backlog.carriers(context, id);
  if (!carriers) return undefined;
  const [carrier, other]: (Entry | undefined)[] = carriers;
  if (carrier && other)
    return `It depends on "${id}", which both #${carrier.number} and #${other.number} have as their id.`;
  if (carrier?.state === 'completed') return null;
  if (carrier) return heldByReference(context, backlog, { number: carrier.number });
  if (context.config.unknownIds === 'hold') return `It depends on "${id}", which no issue has as its id.`;
  context.warnings.add(`#${number} depends on "${id}", which no issue has as its id, so it counts as delivered.`);
  return null;
}
