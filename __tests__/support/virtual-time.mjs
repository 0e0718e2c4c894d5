// Preloaded into a process of the real bundle, so that it lives by the world's clock instead of the machine's.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

/** A shorter timer limits a request, which takes real time. */
const SHORTEST_ALARM_MS = 10 * 60_000;

let now = Number(process.env.WORLD_NOW);
let alarms = [];
Date.now = () => now;

const realTimeout = globalThis.setTimeout;
globalThis.setTimeout = (fire, ms, ...rest) => {
  if (ms >= SHORTEST_ALARM_MS) alarms.push({ time: now + ms, fire });
  return realTimeout(fire, ms, ...rest);
};

timers.setTimeout = async (ms, _value, { signal } = {}) => {
  const end = now + ms;
  do {
    const until = Math.min(end, ...alarms.map(({ time }) => time));
    const reply = await fetch(`${process.env.WORLD_CLOCK_URL}?until=${until}`, { signal });
    now = Math.max(now, Number(await reply.text()));
    const due = alarms.filter(({ time }) => time <= now);
    alarms = alarms.filter(({ time }) => time > now);
    for (const { fire } of due) fire();
    signal?.throwIfAborted();
  } while (now < end);
};
syncBuiltinESMExports();
