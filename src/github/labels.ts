import { z } from 'zod';
import { isRefusal } from './errors.js';
import type { Reader, Selection } from './reader.js';
import { at, FORWARD, type Page, page } from './shapes.js';
import type { Mutation, Writer } from './writer.js';

const COLOR = 'c5def5';
const label = z.object({ id: z.string(), name: z.string() });
type Label = z.infer<typeof label>;

export const selectLabels: Selection<Page<Label>> = {
  name: 'Labels',
  fields: `labels(first: 100) { ${FORWARD} nodes { id name } }`,
  shape: at('labels', page(label)),
};

export function selectLabel(name: string): Selection<string | null> {
  return {
    name: 'Label',
    fields: 'label(name: $name) { id }',
    variables: { name: ['String!', name] },
    shape: at('label', at('id', z.string()).nullable()),
    weight: 0,
  };
}

export function createLabel(repositoryId: string, name: string): Mutation<string> {
  const input = { repositoryId, name, color: COLOR, description: 'Used by agent-pool' };
  return { name: 'createLabel', input, fields: 'label { id }', shape: at('label', at('id', z.string())) };
}

/** The ids of one tick's labels. One that the repository lacks is created. */
export class LabelIds {
  private readonly ids: Map<string, Promise<string>>;

  constructor(
    private readonly github: { reader: Reader; writer: Writer },
    private readonly repositoryId: string,
    private readonly listed: Page<Label>,
  ) {
    this.ids = new Map(listed.nodes.map(({ id, name }) => [name.toLowerCase(), Promise.resolve(id)]));
  }

  of(names: readonly string[]): Promise<string[]> {
    return Promise.all(
      names.map((name) => {
        const id = this.ids.get(name.toLowerCase()) ?? this.findOrCreate(name);
        this.ids.set(name.toLowerCase(), id);
        return id;
      }),
    );
  }

  private async findOrCreate(name: string): Promise<string> {
    const { reader, writer } = this.github;
    const existing = this.listed.cursor === undefined ? null : await reader.read(selectLabel(name));
    if (existing) return existing;
    return writer.write(createLabel(this.repositoryId, name)).catch(async (error: unknown) => {
      // Another run may have created it meanwhile.
      const raced = isRefusal(error) ? await reader.read(selectLabel(name)) : null;
      if (raced) return raced;
      throw error;
    });
  }
}
