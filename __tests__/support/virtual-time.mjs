// Preloaded into a process of the real bundle, so that it lives by the world's clock instead of the machine's.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

let now = Number(process.env.WORLD_NOW);
Date.now = () => now;
timers.setTimeout = async (ms, _value, { signal } = {}) => {
  const reply = await fetch(`${process.env.WORLD_CLOCK_URL}?until=${now + ms}`, { signal });
  now = Math.max(now, Number(await reply.text()));
};
syncBuiltinESMExports();
