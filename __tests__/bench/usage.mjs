// Preloaded into a measured process. It notes what the process has used whenever it sleeps, and at its exit.
import '../support/virtual-time.mjs';
import { appendFileSync, readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

/** On Linux `maxRSS` starts from the size of the parent, which holds the whole simulated world. */
function peakKilobytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]);
}

function note() {
  const { user, system } = process.cpuUsage();
  const usage = { cpu: (user + system) / 1e6, megabytes: peakKilobytes() / 1024 };
  appendFileSync(process.env.USAGE_FILE, `${JSON.stringify(usage)}\n`);
}

const sleep = timers.setTimeout;
timers.setTimeout = (...args) => {
  note();
  return sleep(...args);
};
syncBuiltinESMExports();
process.on('exit', note);
