import { parseInputs } from '../../src/config/inputs.js';
import { markerValue } from '../../src/model/marker.js';
import { RECORD } from '../../src/model/record.js';
import { MINUTE } from '../../src/model/time.js';
import { outputsOf } from '../../src/report/outputs.js';
import { run } from '../../src/tick/run.js';
import { Session, type Settings } from '../../src/tick/session.js';
import type { World } from '../world/world.js';

/** The pool as a user drives it: each call is one run of the action, in this process, with nothing carried over. */
export class Pool {
  readonly log: string[] = [];
  /** The config file's text, given as the `config` input. Without it, the file in the repository counts. */
  config?: string;
  settings: Partial<Settings> = {};
  #abort = new AbortController();

  constructor(readonly world: World) {}

  session(settings: Partial<Settings> = {}) {
    const { world } = this;
    if (this.#abort.signal.aborted) this.#abort = new AbortController();
    return new Session({
      repository: 'acme/app',
      apiUrl: world.url,
      token: world.github.tokens.default,
      cursorApiUrl: world.cursor.url,
      cursorApiKey: world.cursor.apiKey,
      actor: 'maintainer',
      config: this.config,
      workflow: { file: 'agent-pool.yml', ref: 'main' },
      transport: { clock: world.clock, signal: this.#abort.signal, timeoutMs: 20_000 },
      log: {
        group: (name, work) => {
          this.log.push(`# ${name}`);
          return work();
        },
        info: (line) => this.log.push(line),
      },
      ...this.settings,
      ...settings,
    });
  }

  /** `inputs` are the action's, by name. `watch` is 0 unless it is given. */
  async run(action: string, inputs: Record<string, unknown> = {}, settings: Partial<Settings> = {}) {
    const given = { action, watch: 0, ...inputs };
    const parsed = parseInputs((name) => String(given[name] ?? ''), this.world.clock.now());
    const report = await run(this.session({ shard: parsed.shard, ...settings }), parsed);
    return { ...report, outputs: outputsOf(report) };
  }

  start(inputs: Record<string, unknown> = {}) {
    return this.run('start', inputs);
  }

  /** Lets the minutes pass, then ticks once. */
  tick(minutes = 0) {
    this.world.clock.advance(minutes * MINUTE);
    return this.run('tick');
  }

  /** Ticks every few minutes until the pool has stopped, or `until` holds. Throws if that takes too long. */
  async drain({ every = 5, hours = 24, until = (report) => report.state === 'stopped' } = {}) {
    for (let minutes = 0; minutes < hours * 60; minutes += every) {
      const report = await this.tick(every);
      if (until(report)) return report;
    }
    throw new Error(`Not there after ${hours} hours. The log ends:\n${this.log.slice(-20).join('\n')}`);
  }

  /** Ends the runs in progress, as the death of their process would. */
  kill() {
    this.#abort.abort(new Error('The process was killed.'));
  }

  /** Opens an issue that a maintainer has labelled `ready`, and gives its number. */
  ready(issue: Record<string, unknown> & { labels?: string[] } = {}) {
    return this.world.github.createIssue({ title: 'Add a thing', ...issue, labels: ['ready', ...(issue.labels ?? [])] })
      .number;
  }

  record(number: number) {
    return this.world.github.issue(number).comments.flatMap(({ body }) => markerValue(RECORD, body) ?? [])[0];
  }

  /** The pool's comments that ask for a person, on an issue, a pull request or the dashboard. */
  notices(subject: { comments: { body: string }[] }) {
    return subject.comments.map(({ body }) => body).filter((body) => body.startsWith('<!-- agent-pool:notice '));
  }

  get dashboard() {
    return this.world.github.issues('agent-pool').at(-1);
  }
}
