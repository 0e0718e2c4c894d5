import { refuseUnknown } from '../call.js';
import type { Commit } from '../git.js';
import { pull } from '../items.js';
import { found } from '../refusal.js';
import { contextName, contexts, rollupState, rulesFor } from '../rules.js';
import type { CheckRun, Run, Status } from '../run-state.js';
import { ACTIONS_APP } from '../runs.js';
import { iso, type Repo, webUrl } from '../state.js';
import { demand } from '../tokens.js';
import { WORKFLOWS } from '../workflows.js';
import { connect } from './connection.js';
import { type Args, actor, type Context, type Fields, same, time } from './resolver.js';

export function rollup(commit: Commit, { identity }: Context) {
  demand(identity, 'checks', 'read');
  demand(identity, 'statuses', 'read');
  const all = contexts(commit);
  return all.length === 0 ? null : { state: rollupState(commit), commit, contexts: (args: Args) => connect(all, args) };
}

export function checkSuites(commit: Commit, args: Args, { identity }: Context) {
  demand(identity, 'checks', 'read');
  refuseUnknown('checkSuites', args, ['first', 'last', 'after', 'before']);
  return connect(commit.runs, args);
}

function isRequired(repo: Repo, context: CheckRun | Status, { pullRequestId, pullRequestNumber }: Args): boolean {
  const number = pullRequestNumber ?? repo.pulls.find(({ id }) => id === pullRequestId)?.number;
  return rulesFor(pull(repo, found(number, 'a pull request ID or pull request number'))).requiredChecks.includes(
    contextName(context),
  );
}

const runUrl = (run: Run) => webUrl(run.repo, `/actions/runs/${run.id}`);
const checkUrl = ({ run, databaseId, posted }: CheckRun) =>
  posted ? webUrl(run.repo, `/runs/${databaseId}`) : `${runUrl(run)}/job/${databaseId}`;

export const checkRunFields: Fields<CheckRun> = {
  ...same<CheckRun>('databaseId', 'name', 'status', 'conclusion', 'title', 'summary'),
  id: ({ databaseId }) => `CR_${databaseId}`,
  startedAt: ({ startedAt }) => iso(startedAt),
  completedAt: ({ completedAt }) => time(completedAt),
  detailsUrl: checkUrl,
  url: checkUrl,
  steps: ({ steps, posted }, args) =>
    connect(
      Array.from({ length: posted ? 0 : steps }, (_, index) => ({ number: index + 1 })),
      args,
    ),
  isRequired: (check, args) => isRequired(check.run.repo, check, args),
  checkSuite: ({ run }) => run,
};

export const statusFields: Fields<Status> = {
  ...same<Status>('context', 'state', 'description'),
  createdAt: ({ createdAt }) => iso(createdAt),
  targetUrl: () => null,
  isRequired: (status, args) => isRequired(status.repo, status, args),
};

const runFields: Fields<Run> = {
  databaseId: ({ id }) => id,
  createdAt: ({ createdAt }) => iso(createdAt),
  updatedAt: ({ updatedAt }) => iso(updatedAt),
  url: runUrl,
};

export const checkSuiteFields: Fields<Run> = {
  ...runFields,
  ...same<Run>('status', 'conclusion', 'commit'),
  id: ({ id }) => `CS_${id}`,
  app: ({ app }) => ({ slug: app, name: app === ACTIONS_APP ? 'GitHub Actions' : app }),
  creator: (run) => actor(run.actor),
  checkRuns: ({ checks }, args) => {
    refuseUnknown('checkRuns', args, ['first', 'last', 'after', 'before']);
    return connect(checks, args);
  },
  workflowRun: (run, _, { identity }) => {
    if (run.app !== ACTIONS_APP) return null;
    demand(identity, 'actions', 'read');
    return run;
  },
};

export const workflowRunFields: Fields<Run> = {
  ...runFields,
  ...same<Run>('event'),
  id: ({ id }) => `WFR_${id}`,
  file: ({ file }) => ({ path: WORKFLOWS + file }),
  workflow: ({ repo, name, file }) => ({ name, resourcePath: `/${repo.nameWithOwner}/actions/workflows/${file}` }),
  checkSuite: (run) => run,
};
