import type { ModelChoice } from '../../model/engine.js';
import type { CursorModel, ModelParam } from './schemas.js';

/** A model with the parameters of one whole variant: Cursor refuses any other combination. */
export interface Variant {
  id: string;
  params: ModelParam[];
}

export interface Resolution {
  /** Absent when the choice cannot be used. */
  variant?: Variant;
  warnings: string[];
}

const LAST_RESORT: ModelChoice = { model: 'composer-2.5' };
const EFFORT_PARAMS = ['effort', 'reasoning_effort', 'reasoning'];
const EFFORT_SUFFIX = /^(.+?)-(none|minimal|low|medium|high|xhigh|extra-high|max)$/;

/** One resolution for each choice, in order, and then one for the last resort. */
export function resolveModels(choices: ModelChoice[], catalogue: CursorModel[]): Resolution[] {
  return [...choices, LAST_RESORT].map((choice) => resolveModel(choice, catalogue));
}

export function effortOf(params: ModelParam[]): string | undefined {
  return params.find(({ id }) => EFFORT_PARAMS.includes(id))?.value;
}

function resolveModel(choice: ModelChoice, catalogue: CursorModel[]): Resolution {
  const typed = choice.model.trim().toLowerCase().replace(/\s+/g, '-');
  const slug = typed.replace(/-fast$/, '');
  const { matches, slugEffort } = readSlug(slug, catalogue);
  const [model] = matches;
  if (!model) return skip(choice, `Cursor has no such model. It offers ${listIds(catalogue)}`);
  if (matches.length > 1) return skip(choice, `the name is ambiguous. Write one of ${listIds(matches)}`);

  const variants = slowVariants(model);
  const effort = choice.effort?.trim().toLowerCase() || slugEffort;
  const withEffort = variants.filter((params) => effort && effortOf(params) === effort);
  const params = cheapest(withEffort.length > 0 ? withEffort : variants, model);
  if (!params) return skip(choice, 'it comes only in the fast variant, which costs more. Choose another');

  const warnings: string[] = [];
  if (slug !== typed) warnings.push(`"${choice.model}" runs without "-fast", which costs up to six times more.`);
  if (effort && withEffort.length === 0) {
    const offered = [...new Set(variants.flatMap((each) => effortOf(each) ?? []))].join(', ') || 'none';
    warnings.push(`Model "${model.id}" has no effort "${effort}", so it runs at its default. It offers: ${offered}.`);
  }
  return { variant: { id: model.id, params }, warnings };
}

function skip(choice: ModelChoice, reason: string): Resolution {
  return { warnings: [`Model "${choice.model}" is skipped: ${reason}.`] };
}

function listIds(models: CursorModel[]): string {
  return models.map(({ id }) => id).join(', ');
}

/** The whole slug is tried first, since a model's own name may end like an effort. */
function readSlug(slug: string, catalogue: CursorModel[]): { matches: CursorModel[]; slugEffort?: string } {
  const matches = modelsNamed(slug, catalogue);
  const [, name, slugEffort] = EFFORT_SUFFIX.exec(slug) ?? [];
  return matches.length > 0 || !name ? { matches } : { matches: modelsNamed(name, catalogue), slugEffort };
}

function modelsNamed(name: string, catalogue: CursorModel[]): CursorModel[] {
  const isName = (text: string): boolean => [name, name.replace(/^cursor-/, '')].includes(text.toLowerCase());
  const byId = catalogue.filter(({ id }) => isName(id));
  return byId.length > 0 ? byId : catalogue.filter(({ aliases }) => aliases?.some(isName));
}

/** `fast` defaults to true, so where a model has it, a variant must say `false` outright. */
function slowVariants(model: CursorModel): ModelParam[][] {
  const variants = (model.variants ?? []).map(({ params }) => params);
  const hasFast = [...(model.parameters ?? []), ...variants.flat()].some(({ id }) => id === 'fast');
  if (variants.length === 0) return [hasFast ? [{ id: 'fast', value: 'false' }] : []];
  return variants.filter((params) => !hasFast || paramValue(params, 'fast') === 'false');
}

/** The smallest context, and among those the variant nearest to the model's default. */
function cheapest(variants: ModelParam[][], model: CursorModel): ModelParam[] | undefined {
  const usual = model.variants?.find(({ isDefault }) => isDefault)?.params ?? [];
  const distance = (params: ModelParam[]): number =>
    params.filter(({ id, value }) => paramValue(usual, id) !== value).length;
  return variants.toSorted((a, b) => contextSize(a) - contextSize(b) || distance(a) - distance(b))[0];
}

/** In thousands of tokens, from values such as `256k` and `1m`. */
function contextSize(params: ModelParam[]): number {
  const context = paramValue(params, 'context') ?? '';
  return (Number.parseFloat(context) || 0) * (/m$/i.test(context) ? 1000 : 1);
}

function paramValue(params: ModelParam[], name: string): string | undefined {
  return params.find(({ id }) => id === name)?.value;
}
