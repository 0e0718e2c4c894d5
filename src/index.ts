import { main } from './action/main.js';

// One bundle serves both front doors. The `agent-pool` command imports it with this query, and its code loads only then.
if (import.meta.url.endsWith('?cli')) {
  const cli = await import('./cli/main.js');
  process.exitCode = await cli.main(process.argv.slice(2), process.env);
} else {
  await main(process.env);
}
