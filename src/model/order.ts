import { z } from 'zod';
import type { Config } from './config.js';
import type { MarkerFormat } from './marker.js';

const boundsSchema = z.object({
  slots: z.number().int().positive().optional(),
  until: z.number().optional(),
  budgetUsd: z.number().positive().optional(),
  maxMerges: z.number().int().positive().optional(),
  onlyLabel: z.string().optional(),
});
export type Bounds = z.infer<typeof boundsSchema>;

const issued = { id: z.string(), at: z.number(), by: z.string() };

const commandSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('start'), ...issued, bounds: boundsSchema }),
  z.object({ action: z.enum(['stop', 'pause', 'resume']), ...issued }),
  // The pool's own. It names the order that it ends, so it cannot end one that was started meanwhile.
  z.object({ action: z.literal('end'), ...issued, order: z.string(), reason: z.string() }),
]);
export type Command = z.infer<typeof commandSchema>;

export const COMMAND: MarkerFormat<Command> = { kind: 'command', schema: commandSchema };

export interface Order {
  id: string;
  startedAt: number;
  startedBy: string;
  bounds: Bounds;
  stoppedBy?: string;
  /** Why it ended, once it has drained. */
  ended?: string;
  endedAt?: number;
}

/** What the command log adds up to. */
export interface Orders {
  /** Absent before the first `start`. */
  order?: Order;
  /** Why nothing may start or merge. */
  paused?: string;
  /** When a person last said to go on, which forgives the failures before it. */
  urgedAt: number;
}

export type PoolState = 'running' | 'paused' | 'draining' | 'stopped';

export function foldCommands(commands: readonly Command[]): Orders {
  const seen = new Set<string>();
  let orders: Orders = { urgedAt: 0 };
  for (const command of commands) {
    // A command whose reply was lost is posted again under the same id.
    if (!seen.has(command.id)) orders = applyCommand(orders, command);
    seen.add(command.id);
  }
  return orders;
}

export function applyCommand(orders: Orders, command: Command): Orders {
  const { order } = orders;
  switch (command.action) {
    case 'start': {
      const { id, at, by, bounds } = command;
      return { order: { id, startedAt: at, startedBy: by, bounds }, urgedAt: at };
    }
    case 'stop':
      return { ...orders, order: order && { ...order, stoppedBy: command.by } };
    case 'pause':
      return { ...orders, paused: `Paused by ${command.by}. Run "resume" to go on.` };
    case 'resume':
      return { order, urgedAt: command.at };
    case 'end':
      return order?.id === command.order
        ? { ...orders, order: { ...order, ended: command.reason, endedAt: command.at } }
        : orders;
  }
}

/** Whether the order still asks for new issues, its bounds aside. */
export function isOpen(order: Order | undefined): boolean {
  return order !== undefined && order.stoppedBy === undefined && order.ended === undefined;
}

export function poolState({ order, paused }: Orders, at: { work: boolean; bound: boolean }): PoolState {
  if (paused && (at.work || isOpen(order))) return 'paused';
  if (isOpen(order) && !at.bound) return 'running';
  return at.work ? 'draining' : 'stopped';
}

export function orderBudgetUsd({ order }: Orders, config: Config): number | undefined {
  return order?.bounds.budgetUsd ?? config.budget.perOrderUsd;
}
