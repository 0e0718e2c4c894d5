import { setTimeout } from 'node:timers/promises';
import type { Usage } from '../model/engine.js';
import { priceOfTokens } from '../model/price.js';
import { SECOND } from '../model/time.js';
import type { Agent, Reading, Task } from './agents/agent.js';
import { runProgram } from './process.js';
import { readSession } from './session.js';

export interface Attempt extends Reading {
  /** Of this run alone. */
  usage: Usage;
  /** The worker ended it: at its cap, at its timeout, or because the job was cancelled. */
  stopped: boolean;
  stderr: string;
  session?: { path: string; text: string };
}

export interface Start {
  agent: Agent;
  /** What comes before the agent's own arguments. */
  program: string[];
  task: Task;
  /** What the session had used before. */
  before?: Usage;
  stop: AbortSignal;
}

const METER_EVERY_MS = 2 * SECOND;

/** Runs the agent's program once, and reads what came of it. */
export async function attempt(start: Start): Promise<Attempt> {
  const { agent, program, task } = start;
  const { args, env } = await agent.prepare(task);
  const invocation = { argv: [...program, ...args], env: { ...task.env, ...env }, cwd: task.workspace };
  const capped = new AbortController();
  const stop = AbortSignal.any([start.stop, capped.signal]);
  const running = runProgram({ ...invocation, stdin: task.prompt }, stop);
  const [exit] = await Promise.all([running, holdToCap(start, running, capped)]);
  const stopped = stop.aborted;

  const [reading, session] = await Promise.all([agent.read(exit, task), readSession(task.home)]);
  const total = { ...(session && agent.meter?.(session.text)), ...reading.total };
  return { ...reading, total, usage: usageOf(start, total), stopped, stderr: exit.stderr, session };
}

async function holdToCap(start: Start, running: Promise<unknown>, capped: AbortController): Promise<void> {
  const { agent, task } = start;
  if (!agent.meter || !task.price) return;
  const ended = running.then(() => true);
  while (!(await Promise.race([ended, setTimeout(METER_EVERY_MS, false, { ref: false })]))) {
    const session = await readSession(task.home);
    if (session && (usageOf(start, agent.meter(session.text)).usd ?? 0) >= task.job.capUsd) capped.abort();
  }
}

function usageOf({ before, task: { price } }: Start, total: Usage): Usage {
  const { usd, tokens } = usedSince(before, total);
  return { usd: usd ?? (tokens && price && priceOfTokens(tokens, price)), tokens };
}

/** What one run used, from its session's totals before and after. */
function usedSince(before: Usage | undefined, { usd, tokens }: Usage): Usage {
  // A total that has shrunk was counted afresh.
  const grown = (now: number, earlier = 0): number => (now >= earlier ? now - earlier : now);
  return {
    usd: usd === undefined ? undefined : grown(usd, before?.usd),
    tokens: tokens && {
      input: grown(tokens.input, before?.tokens?.input),
      output: grown(tokens.output, before?.tokens?.output),
      cacheRead: grown(tokens.cacheRead, before?.tokens?.cacheRead),
      cacheWrite: grown(tokens.cacheWrite, before?.tokens?.cacheWrite),
    },
  };
}
