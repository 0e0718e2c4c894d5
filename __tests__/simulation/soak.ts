import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { type Outcome, simulate } from './simulation.js';

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '1000' },
    from: { type: 'string', default: '1' },
    jobs: { type: 'string', default: String(availableParallelism()) },
    seed: { type: 'string' },
  },
});

function option(name: keyof typeof values): number {
  if (/^[1-9]\d*$/.test(values[name])) return Number(values[name]);
  throw new Error(`--${name} is "${values[name]}". Give a whole number from 1 up.`);
}

async function replay(seed: number): Promise<void> {
  const { trace, breach } = await simulate(seed);
  console.log(
    `${trace.join('\n')}\n\nSeed ${seed} ${breach ? `breaks "${breach.promise}": ${breach.what}` : 'passes.'}`,
  );
  process.exitCode = breach ? 1 : 0;
}

/** A worker plays each seed that it is sent. */
function work(): void {
  // Compiling a schema that is made for one read costs more than it saves.
  z.config({ jitless: true });
  process.on('message', async (seed: number) => {
    const before = process.cpuUsage();
    const { trace, ...outcome } = await simulate(seed).catch((error) => {
      throw new Error(`Seed ${seed} could not be played.`, { cause: error });
    });
    const { user, system } = process.cpuUsage(before);
    process.send({ ...outcome, counts: { ...outcome.counts, 'ms of CPU': Math.round((user + system) / 1000) } });
  });
  process.send('ready');
}

async function soak(from: number, seeds: number, jobs: number): Promise<void> {
  const outcomes: Outcome[] = [];
  let next = from;
  const employ = async () => {
    const worker = fork(fileURLToPath(import.meta.url));
    worker.on('exit', (code) => code && process.exit(code));
    await once(worker, 'message');
    while (next < from + seeds) {
      worker.send(next++);
      const [outcome] = await once(worker, 'message');
      outcomes.push(outcome);
      if (outcome.breach)
        console.log(`Seed ${outcome.seed} breaks "${outcome.breach.promise}": ${outcome.breach.what}`);
      if (outcomes.length % 1000 === 0) console.log(`${outcomes.length} of ${seeds} seeds played.`);
    }
    worker.disconnect();
  };
  await Promise.all(Array.from({ length: Math.min(jobs, seeds) }, employ));
  printTotals(
    'Played',
    outcomes.map(({ counts }) => counts),
  );
  printTotals(
    'Injected',
    outcomes.map(({ faults }) => ({
      ...faults,
      'in all': Object.values(faults).reduce((sum, count) => sum + count, 0),
    })),
  );
  const failed = outcomes.filter(({ breach }) => breach).length;
  console.log(`\nSeeds ${from} to ${from + seeds - 1}: ${seeds - failed} passed, ${failed} failed.`);
  if (failed > 0) console.log('To replay one: npm run soak -- --seed N');
  process.exitCode = failed > 0 ? 1 : 0;
}

function printTotals(title: string, tallies: Record<string, number>[]): void {
  const totals = new Map<string, number>();
  for (const [name, count] of tallies.flatMap(Object.entries)) totals.set(name, (totals.get(name) ?? 0) + count);
  console.log(`\n${title}`);
  for (const [name, count] of [...totals].sort((one, other) => other[1] - one[1])) {
    console.log(`${count.toLocaleString('en').padStart(12)}  ${name}`);
  }
}

if (process.send) work();
else if (values.seed) await replay(option('seed'));
else await soak(option('from'), option('seeds'), option('jobs'));
