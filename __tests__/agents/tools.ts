import { fileURLToPath } from 'node:url';

/** Where the real CLIs are installed. Git ignores it. */
export const TOOLS = fileURLToPath(new URL('../../.tools/agents', import.meta.url));
