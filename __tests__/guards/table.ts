import type { Test } from './scratch.js';

export interface Guard {
  name: string;
  /** Below `src`. */
  file: string;
  /** Occurs exactly once in the file. */
  text: string;
  /** Takes the guard away, and leaves the rest working. */
  replacement: string;
  /** Must then fail by an assertion. */
  test: Test;
}

export const GUARDS: Guard[] = [
  {
    name: "a record's author is the pool",
    file: 'github/comments.ts',
    text: 'isAmong(one.author, trust.identities)',
    replacement: 'true',
    test: [
      'scenarios/trust.test.ts',
      "case 35: a marker from a stranger, from another issue or in an agent's answer changes nothing",
    ],
  },
  {
    name: "a marker's author is the pool",
    file: 'github/comments.ts',
    text: 'isAmong(author, identities)',
    replacement: 'true',
    test: [
      'scenarios/trust.test.ts',
      "case 35: a marker from a stranger, from another issue or in an agent's answer changes nothing",
    ],
  },
  {
    name: 'a record names its own item',
    file: 'github/comments.ts',
    text: 'value.item === item',
    replacement: 'true',
    test: [
      'scenarios/trust.test.ts',
      "case 35: a marker from a stranger, from another issue or in an agent's answer changes nothing",
    ],
  },
  {
    name: 'a record in the ledger names its own item',
    file: 'github/records.ts',
    text: 'value.item !== on',
    replacement: 'false',
    test: [
      'scenarios/trust.test.ts',
      "case 35: a marker from a stranger, from another issue or in an agent's answer changes nothing",
    ],
  },
  {
    name: "only a writer's label approves",
    file: 'plan/approval.ts',
    text: 'if (writer) return',
    replacement: 'if (true) return',
    test: [
      'scenarios/trust.test.ts',
      'case 36: only a writer or a trusted bot approves, and only the text that they saw',
    ],
  },
  {
    name: "a stranger's edit ends an approval",
    file: 'plan/approval.ts',
    text: 'rights = editsSince(context, item, approval)',
    replacement: 'rights = []',
    test: [
      'scenarios/trust.test.ts',
      'case 36: only a writer or a trusted bot approves, and only the text that they saw',
    ],
  },
  {
    name: 'a requeue keeps to the approved text',
    file: 'plan/approval.ts',
    text: 'hash === approval.hash',
    replacement: 'true',
    test: ['scenarios/trust.test.ts', "case 36: a requeue by the default token approves no stranger's edit"],
  },
  {
    name: "a stranger's remark reaches no prompt",
    file: 'plan/brief.ts',
    text: 'writers[index] &&',
    replacement: '',
    test: ['scenarios/review.test.ts', "a writer's request gets one fix with every thread, and no stranger's word"],
  },
  {
    name: "a stranger's mention is not heard",
    file: 'plan/asides/hearing.ts',
    text: 'isWriter(context, by)',
    replacement: 'true',
    test: ['scenarios/mentions.test.ts', "is never a stranger's, quoted, or the pool's own (default token)"],
  },
  {
    name: "a fork's pull request is not adopted",
    file: 'github/work.ts',
    text: '!isCrossRepository',
    replacement: 'true',
    test: ['scenarios/merge.test.ts', "case 24: a stranger's pull request is neither adopted nor merged"],
  },
  {
    name: "a fork's pull request gets no agent",
    file: 'plan/asides/requests.ts',
    text: 'item.pull?.fromFork',
    replacement: 'false',
    test: [
      'scenarios/mentions.test.ts',
      'gets no agent when it is from a fork, and no fix when it is from the default branch',
    ],
  },
  {
    name: "a dispatch's key is deterministic",
    file: 'model/dispatch.ts',
    text: '/${sequence}`',
    replacement: '/${Math.random()}`',
    test: ['scenarios/claims.test.ts', 'case 3: two ticks at once make one agent, one record and one pull request'],
  },
  {
    name: 'no agent starts before its record is stored',
    file: 'tick/apply.ts',
    text: 'jobs.filter(isSound).map(attempt)',
    replacement: 'jobs.map(attempt)',
    test: ['scenarios/claims.test.ts', "GitHub's rate limit holds a claim without making the run red"],
  },
  {
    name: 'only a definite refusal rolls a start back',
    file: 'plan/outcome.ts',
    text: "kind === 'outage'",
    replacement: 'false',
    test: [
      'scenarios/claims.test.ts',
      'a start that cannot be confirmed keeps its claim, and a run that cannot be read keeps its slot',
    ],
  },
  {
    name: 'the order is read again before a start',
    file: 'tick/observer.ts',
    text: 'orders: ordersOf(session, log), dashboard',
    replacement: 'dashboard',
    test: ['scenarios/commands.test.ts', 'case 9: a stop that comes during a tick admits nothing more'],
  },
  {
    name: 'a failed read of a dependency holds its issue',
    file: 'plan/queue/dependencies.ts',
    text: 'standing === undefined ? undefined',
    replacement: 'standing === undefined ? null',
    test: ['scenarios/queue.test.ts', 'a dependency that cannot be read holds its issue, and no other'],
  },
  {
    name: 'a failed read of a run holds its slot',
    file: 'plan/advance.ts',
    text: "poll.state === 'unknown'",
    replacement: 'false',
    test: [
      'scenarios/claims.test.ts',
      'a start that cannot be confirmed keeps its claim, and a run that cannot be read keeps its slot',
    ],
  },
  {
    name: "a live run's cap is reserved",
    file: 'plan/budget.ts',
    text: 'Math.max(live.capUsd, liveUsd)',
    replacement: 'liveUsd',
    test: ['scenarios/money.test.ts', 'case 32: a run with no cost is booked at its cap, and $8 starts one such run'],
  },
  {
    name: 'the slots bound the agents',
    file: 'plan/capacity.ts',
    text: 'this.context.slots,',
    replacement: 'this.context.slots + 1,',
    test: ['scenarios/claims.test.ts', 'case 5: stale listings repeat nothing and pass no slot'],
  },
  {
    name: 'a run is cancelled at its cap',
    file: 'plan/reap.ts',
    text: 'hasReachedCap(context.config, dispatch, run.usage)',
    replacement: 'false',
    test: ['scenarios/money.test.ts', "a run is cancelled at its cap, and its issue's cap ends the retries"],
  },
  {
    name: 'a shard keeps to its share of the slots',
    file: 'plan/shards.ts',
    text: 'Math.floor(total / shards)',
    replacement: 'total',
    test: [
      'scenarios/shards.test.ts',
      'four shards at once drain a backlog within the slots, and share no item and no lock',
    ],
  },
  {
    name: 'a shard keeps to its share of the budget',
    file: 'plan/budget.ts',
    text: 'context.shards === 1',
    replacement: 'true',
    test: ['scenarios/shards.test.ts', 'four shards with slots to spare each reserve only their share of the budget'],
  },
  {
    name: 'a lock admits one issue',
    file: 'plan/queue/locks.ts',
    text: 'holder !== undefined',
    replacement: 'false',
    test: ['scenarios/queue.test.ts', 'case 8: a lock by {"labels":["needs:migration"]} admits one at a time'],
  },
  {
    name: 'the breaker trips after three failures',
    file: 'plan/streak.ts',
    text: 'items.length < STREAK',
    replacement: 'true',
    test: [
      'scenarios/engine-trouble.test.ts',
      'case 33: after three failed issues one agent probes, until one succeeds',
    ],
  },
  {
    name: 'a model runs with fast=false',
    file: 'engines/cursor/models.ts',
    text: "paramValue(params, 'fast') === 'false'",
    replacement: 'true',
    test: ['engines/cursor.test.ts', '{"model":"composer-2.5-fast"} runs as composer-2.5 {"fast":"false"}'],
  },
  {
    name: 'a merge is pinned to its commit',
    file: 'github/mutations.ts',
    text: '  expectedHeadOid: action.commit,',
    replacement: '',
    test: ['scenarios/merge.test.ts', 'case 15: a commit that lands just before the merge is not merged'],
  },
  {
    name: 'no checks is not green',
    file: 'plan/gate/checks.ts',
    text: 'passed.some(isReal)',
    replacement: 'passed.every(isReal)',
    test: ['scenarios/gate.test.ts', 'cases 14 and 16: nothing merges when no check is reported'],
  },
  {
    name: 'a verdict holds for one commit',
    file: 'plan/gate/review.ts',
    text: 'record.review?.commit !== pull.head',
    replacement: '!record.review || (objects(record.review.answer) && record.review.commit !== pull.head)',
    test: [
      'scenarios/merge.test.ts',
      'case 21: of two that touch one file, the second is updated and tested again (behind)',
    ],
  },
  {
    name: 'a protected path needs a person',
    file: 'plan/gate/diff.ts',
    text: 'if (guarded)',
    replacement: 'if (false)',
    test: ['scenarios/merge.test.ts', 'case 23: a person merges after "protected path .github/CODEOWNERS"'],
  },
  {
    name: 'a skipped test needs a person',
    file: 'plan/gate/diff.ts',
    text: 'if (disabling)',
    replacement: 'if (false)',
    test: ['scenarios/merge.test.ts', 'case 23: a person merges after "skips a test"'],
  },
  {
    name: 'a removed test file needs a person',
    file: 'plan/gate/diff.ts',
    text: 'if (gone)',
    replacement: 'if (false)',
    test: ['scenarios/merge.test.ts', 'case 23: a person merges after "removes the test file"'],
  },
  {
    name: "a teammate's push hands the work over",
    file: 'plan/collect.ts',
    text: 'writers.includes(true)',
    replacement: 'false',
    test: ['scenarios/repair.test.ts', "a teammate's push during a fix hands the pull request over"],
  },
  {
    name: 'text is escaped in pages',
    file: 'report/text.ts',
    text: 'oneLine(text).replace(SPECIAL,',
    replacement: 'oneLine(text).replace(/(?!)/,',
    test: ['scenarios/trust.test.ts', 'case 37: a title stays text in the comments, the dashboard and the outputs'],
  },
  {
    name: 'text is escaped in the log',
    file: 'report/text.ts',
    text: ".replace(/^::/, ': :')",
    replacement: '',
    test: ['report/text.test.ts', 'case 37: a log line is one line and no workflow command'],
  },
  {
    name: 'the key is kept out of errors',
    file: 'engines/cursor/client.ts',
    text: ".replaceAll(this.key, '***')",
    replacement: '',
    test: ['engines/cursor.test.ts', 'a key is trimmed, checked, and kept out of an error that echoes it'],
  },
  {
    name: 'publish pushes no workflow',
    file: 'worker/push.ts',
    text: "!before.includes(after ?? '')",
    replacement: 'false',
    test: ['worker/worker.test.ts', 'a person is told where it is, and that: changes .github/workflows'],
  },
  {
    name: 'publish pushes no secret',
    file: 'worker/push.ts',
    text: 'if (secret)',
    replacement: 'if (false)',
    test: ['worker/worker.test.ts', 'a person is told where it is, and that: hold a GitHub token'],
  },
  {
    name: 'publish follows no link',
    file: 'worker/handover.ts',
    text: '!stats.isFile()',
    replacement: 'false',
    test: ['worker/worker.test.ts', 'a person is told where it is, and that: not a plain file'],
  },
  {
    name: 'publish overwrites no commit',
    file: 'worker/push.ts',
    text: "'push', '--quiet'",
    replacement: "'push', '--force'",
    test: ['worker/worker.test.ts', 'a teammate’s push during the run is never overwritten'],
  },
  {
    name: 'an overwritten record is put back',
    file: 'tick/record-writer.ts',
    text: 'replace(observer, id, version, other.revision)',
    replacement: 'Promise.resolve()',
    test: ['scenarios/races.test.ts', "a tick that overwrites another's newer record puts it back, and starts nothing"],
  },
  {
    name: 'a claim that is taken up again must still have its lock',
    file: 'plan/grant-start.ts',
    text: '|| hasLostLock(capacity, step)',
    replacement: '',
    test: ['scenarios/races.test.ts', 'of two claims on one lock whose replies were lost, one starts'],
  },
  {
    name: "a deleted issue's merge stays counted",
    file: 'plan/lost.ts',
    text: ', merges: account.merges',
    replacement: '',
    test: ['scenarios/races.test.ts', 'the merge of an issue that is then deleted still counts against max-merges'],
  },
  {
    name: 'an item is read again before it merges',
    file: 'plan/context.ts',
    text: ", context.need('reread', item)",
    replacement: '',
    test: [
      'scenarios/races.test.ts',
      "a person's label that comes just before the pool's own write still holds the merge",
    ],
  },
  {
    name: 'caps hold under a broken config',
    file: 'tick/watch.ts',
    text: 'return keepCaps(this.session)',
    replacement: 'return false',
    test: ['scenarios/money.test.ts', 'under a broken config, a run with watch 12 still cancels an agent at its cap'],
  },
];
