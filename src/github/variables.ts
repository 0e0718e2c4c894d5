import { z } from 'zod';
import type { Client } from './client.js';
import { isFault } from './errors.js';

export async function setVariable(client: Client, name: string, value: string): Promise<void> {
  const call = { params: { name, value }, reply: z.unknown(), what: `the write of the variable ${name}` };
  await client
    .send({ ...call, route: 'PATCH /repos/{owner}/{repo}/actions/variables/{name}' })
    .catch((error: unknown) => {
      if (!isFault(error, 'missing')) throw error;
      return client.send({ ...call, route: 'POST /repos/{owner}/{repo}/actions/variables' });
    });
}
