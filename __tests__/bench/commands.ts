import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY, MINUTE, SECOND } from '../../src/model/time.js';
import { Pool } from '../support/pool.js';
import { ROOT, runAction, runNode } from '../support/process.js';
import type { World } from '../world/world.js';
import { prose } from './backlog.js';
import { inWorld, LATENCY_MS, readUsage, traceOf, usageEnv } from './measure.js';
import { atMost, type Table } from './table.js';

const SIZES = { small: 30, large: 6000 };
const SLOTS = 3;
/** These have no use for the backlog, so its size must not show in their requests. */
const FLAT = /init|ledger`|--live|agent-pool start|in flight|unlabelled|closed|action `(tick|pause|resume|stop)/;
const ACTIONS = ['status', 'doctor', 'tick', 'pause', 'resume', 'stop', 'start'];

/** Of ten issues, five are closed, four are reports that nobody has labelled, and one is ready. Some have long threads. */
function seed({ github, clock }: World, size: number) {
  const numbers = Array.from({ length: size }, (_, index) => {
    const { number } = github.createIssue({
      body: prose(200 + ((index * 613) % 4000)),
      labels: index % 10 === 9 ? ['ready'] : [`area:${index % 40}`],
      closed: index % 2 === 0 ? 'COMPLETED' : undefined,
    });
    for (let count = 0; count < (index % 97 === 0 ? 60 : index % 3); count++) github.comment(number, prose(200));
    clock.advance(SECOND);
    return number;
  });
  const last = ['one', 'two'].map((title) => github.createIssue({ title, labels: ['ready'] }).number);
  clock.advance(2 * DAY);
  return { 'in flight': numbers[9], queued: last[1], unlabelled: numbers[1], closed: numbers[0] };
}

/** The cost of each command, by name. Each is a new process with no cache, on a pool whose slots are full. */
function measureAll(size: number, workflow: string, trace: boolean) {
  const work = async (world: World, folder: string) => {
    const { github, cursor, clock, meter } = world;
    const issues = seed(world, size);
    cursor.script = () => ({ minutes: 40 });
    await new Pool(world).start({ 'max-slots': SLOTS });
    assert.equal(cursor.liveRuns().length, SLOTS);

    const env = { ...usageEnv(folder), GITHUB_API_URL: world.url, CURSOR_API_URL: cursor.url };
    const keys = { GH_TOKEN: github.tokens.pat, CURSOR_API_KEY: cursor.apiKey };
    const cli = (line: string) => () =>
      runNode(world, [join(ROOT, 'src/cli/bin.js'), '-R', 'acme/app', ...line.split(' ')], {
        cwd: folder,
        env: { ...env, ...keys },
      });
    const action = (name: string) => () =>
      runAction(world, name === 'tick' ? {} : { action: name, watch: 12, 'max-slots': SLOTS }, { env });
    const commands = [
      ...['init', 'doctor', 'status', 'ledger', 'ledger --all', 'tick', 'tick --live', 'start'].map(
        (line) => [`\`agent-pool ${line}\``, cli(line)] as const,
      ),
      ...Object.entries(issues).map(([kind, number]) => [`\`agent-pool why\`, ${kind}`, cli(`why ${number}`)] as const),
      ...ACTIONS.map((name) => [`action \`${name}\``, action(name)] as const),
    ];

    const costs = new Map<string, [requests: number, roundTrips: number, cpu: string]>();
    for (const [name, command] of commands) {
      clock.advance(MINUTE);
      meter.reset();
      world.latencyMs = LATENCY_MS;
      const { code, stdout, stderr } = await command();
      assert.equal(code, 0, `${name}: ${stdout}${stderr}`);
      const { cpu } = (await readUsage(folder)).at(-1);
      costs.set(name, [meter.totals('github').requests, meter.roundTrips, cpu.toFixed(2)]);
      if (trace) console.log([`${name}, ${size} issues`, ...new Set(traceOf(world))].join('\n  '));
    }
    return costs;
  };
  return inWorld(work, { files: { '.github/workflows/agent-pool.yml': workflow } });
}

export async function commands(trace: boolean): Promise<Table> {
  const workflow = await readFile(join(ROOT, 'src/cli/templates/workflow.yml'), 'utf8');
  const small = await measureAll(SIZES.small, workflow, trace);
  const large = await measureAll(SIZES.large, workflow, trace);
  return {
    head: ['Command', ...Object.keys(SIZES).flatMap((size) => [`Requests, ${size}`, 'Round trips', 'CPU s'])],
    rows: [...small].map(([name, costs]) => {
      const [requests, ...rest] = large.get(name);
      return [name, ...costs, atMost(requests, FLAT.test(name) ? costs[0] : undefined), ...rest];
    }),
  };
}
