import { agentName, type Dispatch, dispatchKey, runRefOf } from '../model/dispatch.js';
import type { ModelChoice } from '../model/engine.js';
import type { Item } from '../model/issue.js';
import { readMetadata } from '../model/metadata/index.js';
import type { Action } from '../model/plan.js';
import { type ItemRecord, liveDispatch } from '../model/record.js';
import { DEFAULT_MODELS, workerSettings } from '../model/runner.js';
import { ENGINES, type EngineName, pushesCode, type Stage } from '../model/stage.js';
import { buildPrompt } from '../prompts/index.js';
import { briefFor } from './brief.js';
import type { Context } from './context.js';
import type { DispatchWish } from './step.js';

interface Route {
  engine: EngineName;
  /** In order of preference. */
  models: [ModelChoice, ...ModelChoice[]];
}

/** The record with its next dispatch, not yet started. */
export function withDispatch(
  context: Context,
  item: Item,
  record: ItemRecord,
  wish: DispatchWish,
  admits = false,
): ItemRecord {
  const { stage, cause, serves, aside } = wish;
  const { engine, models } = routeOf(context, item, stage);
  const last = record.dispatches.at(-1);
  const continued = wish.continues && last?.engine === engine ? last : undefined;
  const key = dispatchKey(record.repository, record.item, record.dispatches.length + 1);
  const dispatch: Dispatch = {
    key,
    session: continued?.session ?? key,
    afterRunId: continued?.runId,
    stage,
    cause,
    serves,
    aside,
    admits: admits || undefined,
    engine,
    ...models[0],
    capUsd: context.config.stages[stage].budgetUsd,
    at: context.now,
    commit: record.head,
  };
  return { ...record, needs: aside && record.needs, dispatches: [...withoutOldNotes(record.dispatches), dispatch] };
}

/** Only the last run's note is ever used, and the record has to fit in a comment. */
function withoutOldNotes(dispatches: Dispatch[]): Dispatch[] {
  return dispatches.map((old, index) =>
    index === dispatches.length - 1 ? old : { ...old, end: old.end && { ...old.end, note: undefined } },
  );
}

/** The start of the record's live dispatch. `undefined` while something that its prompt needs is unknown. */
export function startOf(context: Context, item: Item, record: ItemRecord): Action | undefined {
  const dispatch = liveDispatch(record);
  if (!dispatch) return undefined;
  const { stage, engine, capUsd } = dispatch;
  const name = agentName(item.number, stage, record.dispatches.length);
  const brief = briefFor(context, item, record, dispatch, name);
  return (
    brief && {
      kind: 'start',
      engine,
      request: {
        ...runRefOf(dispatch),
        name,
        item: item.number,
        stage,
        prompt: buildPrompt(brief),
        models: routeOf(context, item, stage).models,
        base: record.base,
        branch: brief.branch,
        pullUrl: brief.branch && brief.pull?.url,
        capUsd,
        timeoutMinutes: context.config.stages[stage].timeoutMinutes,
        ...workerSettings(context.config, engine),
      },
    }
  );
}

/** An issue's own choices win where code is written. */
function routeOf(context: Context, item: Item, stage: Stage): Route {
  const { engine, model, effort } = context.config.stages[stage];
  const own = pushesCode(stage) ? readMetadata(item.body, context.snapshot.repository.name) : undefined;
  const chosen = ENGINES.find((name) => name === own?.engine) ?? engine;
  // The stage's model means nothing to another engine.
  const staged =
    chosen === engine
      ? { model, effort: own?.effort ?? effort }
      : { model: DEFAULT_MODELS[chosen], effort: own?.effort };
  return {
    engine: chosen,
    // The stage's effort was chosen for the stage's model.
    models: own?.model ? [{ model: own.model, effort: own.effort }, staged] : [staged],
  };
}
