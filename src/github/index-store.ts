import { z } from 'zod';
import { messageOf } from '../model/errors.js';
import { type BacklogIndex, backlogSchema } from './backlog.js';
import { type RecordIndex, recordsSchema } from './records.js';

/** Somewhere to leave text for a later run, with no promise that it will be there. */
export interface Store {
  load(): Promise<string | undefined>;
  save(text: string): Promise<void>;
}

const indexSchema = z.object({
  repository: z.number(),
  backlog: backlogSchema.optional(),
  records: recordsSchema.optional(),
});
type Index = z.infer<typeof indexSchema>;

/** What saves requests from run to run. Anything wrong with it costs those requests and changes no decision. */
export class IndexStore {
  backlog?: BacklogIndex;
  records?: RecordIndex;
  private loaded?: Promise<Index | undefined>;
  private repository = 0;

  constructor(
    private readonly store: Store | undefined,
    private readonly tell: (message: string) => void,
  ) {}

  /** Fetched at most once, and only by a run that turns out to need it. */
  cached(repository: number): Promise<Index | undefined> {
    this.repository = repository;
    this.loaded ??= this.load();
    return this.loaded;
  }

  async saveIfChanged(): Promise<void> {
    if (!this.store || !this.loaded) return;
    const before = await this.loaded;
    const index = {
      repository: this.repository,
      backlog: this.backlog ?? before?.backlog,
      records: this.records ?? before?.records,
    };
    if (contentOf(index) === contentOf(before)) return;
    await this.store
      .save(JSON.stringify(index))
      .catch((error: unknown) => this.tell(`The index was not cached: ${messageOf(error)}`));
  }

  private async load(): Promise<Index | undefined> {
    try {
      const text = await this.store?.load();
      const index = text === undefined ? undefined : indexSchema.parse(JSON.parse(text));
      return index?.repository === this.repository ? index : undefined;
    } catch (error) {
      this.tell(`The cached index cannot be used, so it is built again: ${messageOf(error).slice(0, 200)}`);
      return undefined;
    }
  }
}

/** Every write moves an issue's update time and a record's revision. */
function contentOf(index: Index | undefined): string {
  return [
    Object.values(index?.backlog?.labels ?? {}),
    index?.backlog?.entries.map(({ number, updatedAt }) => `${number}:${updatedAt}`),
    index?.records?.records.map(({ value }) => `${value.item}:${value.revision}`),
  ].join('/');
}
