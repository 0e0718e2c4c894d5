import { type Cause, type Dispatch, type End, isEstimated, type Outcome } from '../model/dispatch.js';
import type { Tokens } from '../model/engine.js';
import type { Ledger } from '../model/facts.js';
import type { EngineName, Stage } from '../model/stage.js';
import { toIso } from '../model/time.js';

/** One dispatch. Every line has every field, with `null` for what is not known or has not happened yet. */
export interface LedgerLine {
  issue: number;
  key: string;
  stage: Stage;
  cause: Cause;
  engine: EngineName;
  model: string;
  effort: string | null;
  startedAt: string;
  endedAt: string | null;
  outcome: Outcome | 'running';
  tokens: Tokens | null;
  usd: number | null;
  estimated: boolean | null;
  basis: End['basis'] | null;
  capUsd: number;
  url: string | null;
}

/** Oldest first, then by issue, whatever order the records were read in. */
export function ledgerLines(ledger: Ledger): LedgerLine[] {
  return [...ledger.values()]
    .flatMap(({ item, dispatches }) => dispatches.map((dispatch) => ({ item, dispatch })))
    .sort((one, other) => one.dispatch.at - other.dispatch.at || one.item - other.item)
    .map(({ item, dispatch }) => lineOf(item, dispatch));
}

export function renderLedger(ledger: Ledger): string {
  return ledgerLines(ledger)
    .map((line) => `${JSON.stringify(line)}\n`)
    .join('');
}

function lineOf(issue: number, dispatch: Dispatch): LedgerLine {
  const { key, stage, cause, engine, model, effort, at, end, capUsd, url } = dispatch;
  return {
    issue,
    key,
    stage,
    cause,
    engine,
    model,
    effort: effort ?? null,
    startedAt: toIso(at),
    endedAt: end ? toIso(end.at) : null,
    outcome: end?.outcome ?? 'running',
    tokens: end?.tokens ? inFixedOrder(end.tokens) : null,
    usd: end?.usd ?? null,
    estimated: end ? isEstimated(end) : null,
    basis: end?.basis ?? null,
    capUsd,
    url: url ?? null,
  };
}

/** So that a line has the same bytes whether its tokens came from the engine or from a stored record. */
function inFixedOrder({ input, output, cacheRead, cacheWrite }: Tokens): Tokens {
  return { input, output, cacheRead, cacheWrite };
}
