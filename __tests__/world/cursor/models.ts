import { type ModelSelection, Refusal } from './state.js';

type Params = ModelSelection['params'];

export interface Model {
  id: string;
  displayName: string;
  aliases: string[];
  parameters: { id: string; values: { value: string }[] }[];
  variants: { params: Params; isDefault: boolean }[];
}

/** Every combination of the values is a variant, but for those `absent`. The first values make the default. */
export function model(
  id: string,
  values: Record<string, string[]>,
  { aliases = [], absent }: { aliases?: string[]; absent?: (variant: Record<string, string>) => boolean } = {},
): Model {
  const parameters = Object.entries(values).map(([id, list]) => ({ id, values: list.map((value) => ({ value })) }));
  const variants = parameters
    .reduce<Params[]>(
      (partial, { id, values }) => partial.flatMap((params) => values.map(({ value }) => [...params, { id, value }])),
      [[]],
    )
    .filter((params) => !absent?.(byName(params)))
    .map((params, index) => ({ params, isDefault: index === 0 }));
  return { id, displayName: id, aliases, parameters, variants };
}

export function catalogue(): Model[] {
  const fast = ['true', 'false'];
  const effort = ['medium', 'low', 'high'];
  return [
    model('composer-2.5', { fast }, { aliases: ['composer'] }),
    model('grok-4.5', { effort, fast }),
    model('grok-4.6', { effort, fast }),
    model('grok-4.7', { context: ['500k', '256k'], reasoning_effort: effort, fast }),
    model('kimi-k3', { reasoning: ['high', 'low'] }),
    model(
      'claude-opus-5-5',
      { thinking: ['true', 'false'], context: ['1m', '300k'], effort: [...effort, 'max'] },
      { aliases: ['opus'], absent: ({ thinking, effort }) => thinking === 'false' && effort === 'max' },
    ),
    model('claude-sonnet-5', { effort }, { aliases: ['sonnet'] }),
    model('claude-sonnet-4-6', { effort }, { aliases: ['sonnet'] }),
  ];
}

export function byName(params: Params): Record<string, string> {
  return Object.fromEntries(params.map(({ id, value }) => [id, value]));
}

/** No parameters mean the default variant; anything else must be one whole variant. */
export function selectModel(models: Model[], wanted: Partial<ModelSelection> = {}): ModelSelection {
  const { id = 'composer-2.5', params = [] } = wanted;
  const found = models.find((each) => each.id === id);
  if (!found) throw new Refusal(400, 'invalid_model', `Model '${id}' is not available.`);
  const given = byName(params);
  const variant = found.variants.find((each) =>
    params.length === 0
      ? each.isDefault
      : each.params.length === params.length && each.params.every(({ id, value }) => given[id] === value),
  );
  if (!variant) throw new Refusal(400, 'validation_error', `The parameters are not a known variant of model '${id}'.`);
  return { id, params: variant.params };
}

export function surcharge({ id, params }: ModelSelection): number {
  const { fast, context } = byName(params);
  if (fast !== 'true') return 1;
  if (id.startsWith('composer')) return 6;
  return context === '500k' ? 3 : 2;
}
