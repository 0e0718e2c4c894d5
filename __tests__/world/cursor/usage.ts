import { MINUTE } from '../../../src/model/time.js';
import { surcharge } from './models.js';
import { type AgentRun, isLive } from './state.js';

/**
 * `lagging` shows tokens at once but a cost of 0 until two minutes after the end. `at-end` shows zeros while live.
 * `none` never shows a figure, and `unavailable` answers 403.
 */
export type UsageMode = 'live' | 'lagging' | 'at-end' | 'tokens-only' | 'none' | 'unavailable';

/** `included` zeroes `chargedCents`, and `per-request` zeroes `rawCostCents`. */
export type Billing = 'metered' | 'included' | 'per-request';

const COST_LAG_MS = 2 * MINUTE;

export function spentUsd(run: AgentRun, now: number): number {
  const { queuedMinutes, minutes, outcome, usd } = run.behaviour;
  const worked = Math.max(0, ((run.endedAt ?? now) - run.createdAt) / MINUTE - queuedMinutes);
  const share = minutes > 0 ? worked / minutes : 1;
  const most = outcome === 'spin' ? share : outcome === 'hang' ? 0.5 : 1;
  return usd * surcharge(run.model) * Math.min(share, most);
}

/** The tokens that cost this much at the list price of the model's slow variant. */
function tokensFor(usd: number, modelId: string) {
  const [input, cacheRead, output] = modelId.startsWith('composer') ? [0.5, 0.2, 2.5] : [2, 0.5, 6];
  const inputTokens = Math.round((usd * 0.5e6) / input);
  const cacheReadTokens = Math.round((usd * 0.25e6) / cacheRead);
  const outputTokens = Math.round((usd * 0.25e6) / output);
  const totalTokens = inputTokens + cacheReadTokens + outputTokens;
  return { inputTokens, outputTokens, cacheWriteTokens: 0, cacheReadTokens, totalTokens };
}

export function usageReply(runs: AgentRun[], mode: UsageMode, billing: Billing, now: number) {
  const figures = (counted: AgentRun[]) => {
    const shown = counted.filter((run) => mode !== 'none' && !(mode === 'at-end' && isLive(run)));
    const priced = shown.filter(({ endedAt = now }) => mode !== 'lagging' || now >= endedAt + COST_LAG_MS);
    const cents = Math.round(priced.reduce((sum, run) => sum + run.usd, 0) * 1e8) / 1e6;
    const slowUsd = shown.reduce((sum, run) => sum + run.usd / surcharge(run.model), 0);
    const cost = {
      rawCostCents: billing === 'per-request' ? 0 : cents,
      chargedCents: billing === 'included' ? 0 : cents,
    };
    const showsCost = mode !== 'tokens-only' && mode !== 'none';
    return { usage: tokensFor(slowUsd, counted[0]?.model.id ?? ''), cost: showsCost ? cost : undefined };
  };
  const { usage: totalUsage, cost } = figures(runs);
  return { totalUsage, cost, runs: runs.map((run) => ({ id: run.id, ...figures([run]) })) };
}
