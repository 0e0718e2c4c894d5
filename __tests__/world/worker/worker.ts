import { readFileSync } from 'node:fs';
import { type Job, readJob } from '../../../src/engines/runner/job.js';
import type { Result } from '../../../src/engines/runner/result.js';
import { WORKER_FILE, WORKER_PATH } from '../../../src/model/runner.js';
import { pushesCode } from '../../../src/model/stage.js';
import { MINUTE } from '../../../src/model/time.js';
import { type Behaviour, behaviourOf, finalMessage, type Script } from '../cursor/behaviour.js';
import { uploadArtifact } from '../github/rest/artifacts.js';
import type { Run } from '../github/run-state.js';
import { ACTIONS_BOT, webUrl } from '../github/state.js';
import type { World } from '../world.js';

export const WORKER_WORKFLOW = readFileSync(new URL('../../../src/cli/templates/worker.yml', import.meta.url), 'utf8');

/** For a world's `files`. */
export const WORKER_FILES = { [WORKER_PATH]: WORKER_WORKFLOW };

const PUBLISHER = 'pool-app[bot]';

/** The worker workflow as the pool sees it, on the world's clock: runs, pushes and results, but no git and no agent. */
export class SimulatedWorker {
  script: Script = () => undefined;
  /** While it is set, the model's service refuses every run. */
  refusal?: Result['fault'];
  /** The runs that started an agent. A duplicate does not. */
  readonly runs: { job: Job; run: Run }[] = [];

  constructor(private readonly world: World) {
    world.github.onDispatch((run) => {
      if (run.file === WORKER_FILE) this.#take(run, readJob(run.inputs.job));
    });
  }

  #take(run: Run, job: Job): void {
    const { clock, github } = this.world;
    const { item, stage, prompt } = job;
    const duplicate = this.runs.some((other) => other.job.key === job.key);
    if (!duplicate) this.runs.push({ job, run });
    const nth = this.runs.filter((other) => other.job.item === item && other.job.stage === stage).length;
    const behaviour = behaviourOf(job, this.script({ item, stage, prompt, nth, followUp: Boolean(job.afterRunId) }));
    const after = (minutes: number, step: () => void) =>
      clock.after(minutes * MINUTE, () => run.status === 'COMPLETED' || step());
    const end = (result: Result) => {
      uploadArtifact(run, 'agent-pool-result', { 'result.json': JSON.stringify(result) });
      github.finishRun(run);
    };
    after(behaviour.queuedMinutes, () => {
      github.startRun(run);
      const fault = this.refusal;
      if (duplicate) after(1, () => end({ state: 'cancelled', usage: { usd: 0 } }));
      else if (fault) after(1, () => end({ state: 'failed', usage: { usd: 0 }, fault }));
      else if (behaviour.outcome !== 'hang') after(behaviour.minutes, () => end(this.#work(run, job, behaviour)));
    });
  }

  #work(run: Run, job: Job, behaviour: Behaviour): Result {
    const { github } = this.world;
    const finished = behaviour.outcome === 'finish';
    const result = { usage: { usd: behaviour.usd }, text: finalMessage(behaviour) };
    const files = behaviour.files ?? (finished ? { [`src/issue-${job.item}.ts`]: `// ${run.id}\n` } : {});
    const pushes = pushesCode(job.stage) && Object.keys(files).length > 0;
    const branch = job.branch ?? `auto/issue-${job.item}`;
    if (pushes) {
      if (behaviour.mergesBase && job.branch) github.mergeBaseInto(branch, { by: PUBLISHER, base: job.base });
      github.push(branch, { files, by: PUBLISHER, from: job.base, message: `Work on ${job.name}` }).author =
        ACTIONS_BOT;
    }
    if (finished && pushesCode(job.stage) && github.branches.has(branch) && !github.pullFor(branch)) {
      const body = `Closes #${job.item}\n\nFrom [the agent](${webUrl(github, `/actions/runs/${run.id}`)})`;
      github.openPull({ head: branch, base: job.base, body, by: PUBLISHER });
    }
    return { ...result, state: finished ? 'finished' : 'failed', branch: pushes ? branch : undefined };
  }
}
