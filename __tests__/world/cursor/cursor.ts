import { MINUTE } from '../../../src/model/time.js';
import type { Repository } from '../github/repository.js';
import type { Server } from '../server.js';
import { type Behaviour, behaviourOf, finalMessage, type Script } from './behaviour.js';
import { catalogue } from './models.js';
import { createHandler } from './routes.js';
import { type Agent, type AgentRun, isLive, parseTask } from './state.js';
import { type Billing, spentUsd, type UsageMode } from './usage.js';
import { deliver } from './work.js';

export type { Behaviour, Cue, Script } from './behaviour.js';
export type { Agent, AgentRun } from './state.js';
export { CURSOR_BOT } from './work.js';

const ENDINGS: Partial<Record<Behaviour['outcome'], AgentRun['status']>> = {
  finish: 'FINISHED',
  error: 'ERROR',
  expire: 'EXPIRED',
};

/** Cursor's Cloud Agents, for one account. Every setting may be changed while a scenario runs. */
export class CursorWorld {
  apiKey = 'key_simulated_0123456789abcdef';
  script: Script = () => undefined;
  models = catalogue();
  /** Ids that are listed, yet refused at a start. */
  refusedModels: string[] = [];
  maxConcurrent = Number.POSITIVE_INFINITY;
  countsUntilArchived = false;
  outOfCredit = false;
  hasRepositoryAccess = true;
  /** For each endpoint, in any minute. */
  rateLimit = 20;
  usage: UsageMode = 'live';
  billing: Billing = 'metered';
  /** Oldest first. Deleted agents and their runs stay here, since they have cost money. */
  readonly agents: Agent[] = [];
  readonly runs: AgentRun[] = [];

  constructor(readonly world: Server & { github: Repository }) {
    world.mount('cursor', '/cursor', createHandler(this));
  }

  get url(): string {
    return `${this.world.url}/cursor`;
  }

  get spentUsd(): number {
    return this.runs.reduce((sum, { usd }) => sum + usd, 0);
  }

  liveRuns(): AgentRun[] {
    return this.runs.filter(isLive);
  }

  runsFor(item: number, stage?: string): AgentRun[] {
    return this.runs.filter((run) => run.item === item && (stage === undefined || run.stage === stage));
  }

  /** The item's newest agent. */
  agentFor(item: number, stage?: string): Agent {
    const run = this.runsFor(item, stage).at(-1);
    if (!run) throw new Error(`No agent has run for #${item}.`);
    return run.agent;
  }

  cancelAgent(agent: Agent): void {
    for (const run of agent.runs) this.#end(run, 'CANCELLED');
  }

  deleteAgent(agent: Agent): void {
    this.cancelAgent(agent);
    agent.deleted = true;
  }

  /** A person's follow-up in Cursor's own interface: 30 minutes and no push, unless told otherwise. */
  continueAgent(agent: Agent, behaviour: Partial<Behaviour> = {}): AgentRun {
    if (agent.runs.some(isLive)) throw new Error(`${agent.name} is still at work.`);
    agent.archived = false;
    return this.startRun(agent, 'One more thing, please.', { minutes: 30, pull: 'none', ...behaviour });
  }

  /** A run with a behaviour of its own is a person's; any other asks the script. */
  startRun(agent: Agent, prompt: string, personal?: Partial<Behaviour>): AgentRun {
    const { clock } = this.world;
    const { name, item, stage } = parseTask(/^Task: (\S+)/.exec(prompt)?.[1] ?? '') ?? agent;
    const followUp = agent.runs.length > 0;
    const nth = this.runsFor(item, stage).filter(({ byPerson }) => !byPerson).length + 1;
    const cue = { item, stage, prompt, nth, followUp };
    const run: AgentRun = {
      ...{ id: `run-${this.runs.length + 1}`, agent, name, item, stage, prompt, followUp, model: agent.model },
      byPerson: personal !== undefined,
      behaviour: behaviourOf(cue, personal ?? this.script(cue)),
      status: 'CREATING',
      createdAt: clock.now(),
      get usd() {
        return spentUsd(run, clock.now());
      },
    };
    agent.runs.push(run);
    this.runs.push(run);
    this.#schedule(run);
    return run;
  }

  #schedule(run: AgentRun): void {
    const { queuedMinutes, minutes, outcome, pushAt } = run.behaviour;
    const whenWorked = (share: number, act: () => void) =>
      this.world.clock.after((queuedMinutes + share * minutes) * MINUTE, () => isLive(run) && act());
    whenWorked(0, () => {
      run.status = 'RUNNING';
    });
    if (pushAt === 'midway') whenWorked(0.5, () => this.#deliver(run));
    const ending = ENDINGS[outcome];
    if (!ending) return;
    whenWorked(1, () => {
      if (outcome === 'finish' && pushAt === 'end') this.#deliver(run);
      if (outcome === 'finish') run.result = finalMessage(run.behaviour);
      this.#end(run, ending);
    });
  }

  /** An agent that takes over a branch aims at the base that the branch's first agent started from. */
  #deliver(run: AgentRun): void {
    const { github } = this.world;
    const { agent } = run;
    const first = agent.workOnCurrentBranch
      ? this.agents.find((other) => !other.workOnCurrentBranch && other.branch === agent.startingRef)
      : agent;
    deliver(github, run, first && github.branches.has(first.startingRef) ? first.startingRef : github.defaultBranch);
  }

  #end(run: AgentRun, status: AgentRun['status']): void {
    if (isLive(run)) Object.assign(run, { status, endedAt: this.world.clock.now() });
  }
}
