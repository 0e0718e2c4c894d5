import { writeFile } from 'node:fs/promises';
import { configJsonSchema } from '../src/config/schema.js';

const text = `${JSON.stringify(configJsonSchema(), undefined, 2)}\n`;
await writeFile(new URL('../agent-pool.schema.json', import.meta.url), text);
