import { unzipSync } from 'fflate';
import { z } from 'zod';
import type { Client } from '../../github/client.js';
import { GitHubError, nullIfMissing } from '../../github/errors.js';
import { at } from '../../github/shapes.js';
import { messageOf } from '../../model/errors.js';

export interface Wanted {
  run: number | string;
  name: string;
  files: string[];
  /** Of the archive, and of each file in it. */
  maxBytes: number;
}

const artifactSchema = z.object({ id: z.number(), size_in_bytes: z.number(), expired: z.boolean() });

/** The wanted files that the run's newest artifact of that name holds. There are none if it has expired. */
export async function readArtifact(client: Client, wanted: Wanted): Promise<Partial<Record<string, Buffer>>> {
  const { run, name, files, maxBytes } = wanted;
  const what = `the download of ${name} from the run ${run}`;
  const listed = await client
    .send({
      route: 'GET /repos/{owner}/{repo}/actions/runs/{run}/artifacts',
      params: { run, name },
      reply: at('artifacts', z.array(artifactSchema)),
      what,
    })
    .catch(nullIfMissing);
  const [newest] = (listed ?? []).toSorted((a, b) => b.id - a.id);
  if (!newest || newest.expired || newest.size_in_bytes > maxBytes) return {};
  const archive = await client.send({
    route: 'GET /repos/{owner}/{repo}/actions/artifacts/{artifact}/zip',
    params: { artifact: newest.id },
    reply: z.custom<ArrayBuffer>((body) => typeof body === 'object'),
    what,
  });
  try {
    const found = unzipSync(new Uint8Array(archive), {
      filter: (file) => files.includes(file.name) && file.originalSize <= maxBytes,
    });
    return Object.fromEntries(Object.entries(found).map(([file, bytes]) => [file, Buffer.from(bytes)]));
  } catch (error) {
    throw new GitHubError('outage', what, `the archive arrived damaged (${messageOf(error)})`);
  }
}
