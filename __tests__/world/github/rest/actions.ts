import { START } from '../../clock.js';
import type { Reply, Request } from '../../http.js';
import { refuseUnknown } from '../call.js';
import { found, Refusal } from '../refusal.js';
import type { Run } from '../run-state.js';
import { ACTIONS_APP, approveRun, cancelRun, commitAt, rerun } from '../runs.js';
import { iso, type Repo, type Site, webUrl } from '../state.js';
import { definition, dispatch, WORKFLOWS } from '../workflows.js';
import { paginate, type RestCall, type Route } from './route.js';
import { apiUrl, numericId, type Schemas, workflowRun } from './shapes.js';

function workflowFiles(repo: Repo): string[] {
  const paths = Object.keys(commitAt(repo, 'HEAD').tree).filter((path) => path.startsWith(WORKFLOWS));
  return paths.map((path) => path.slice(WORKFLOWS.length)).filter((file) => /^[^/]+\.ya?ml$/.test(file));
}

function fileOf(repo: Repo, nameOrId: string): string {
  return found(
    workflowFiles(repo).find((file) => [file, `${numericId(file)}`].includes(nameOrId)),
    `a workflow ${nameOrId}`,
  );
}

function workflow(call: RestCall, file: string): Schemas['workflow'] {
  const [id, page] = [numericId(file), webUrl(call.repo, `/actions/workflows/${file}`)];
  return {
    ...{ id, node_id: `W_${id}`, name: definition(call.repo, file).name ?? WORKFLOWS + file, path: WORKFLOWS + file },
    ...{ url: apiUrl(call, `/actions/workflows/${id}`), html_url: page, badge_url: `${page}/badge.svg` },
    ...{ created_at: iso(START), updated_at: iso(START) },
    state: 'active',
  };
}

function listWorkflows(call: RestCall) {
  const files = workflowFiles(call.repo);
  return paginate(call, files, (page) => ({
    total_count: files.length,
    workflows: page.map((file) => workflow(call, file)),
  }));
}

function dispatchWorkflow(call: RestCall, name: string) {
  const { body: { ref, inputs, return_run_details: wantsDetails } = {}, headers } = call.request;
  if (typeof ref !== 'string') throw new Refusal('Invalid request. "ref" wasn\'t supplied.');
  const { id } = dispatch(call.repo, fileOf(call.repo, name), { ref, inputs, by: call.identity.login });
  if (!wantsDetails && headers['x-github-api-version'] !== '2026-03-10') return { status: 204 };
  const path = `/actions/runs/${id}`;
  const body: Schemas['workflow-dispatch-response'] = {
    workflow_run_id: id,
    run_url: apiUrl(call, path),
    html_url: webUrl(call.repo, path),
  };
  return { status: 200, body };
}

function listRuns(call: RestCall, name?: string) {
  const { event, status, branch, head_sha, created, ...rest } = Object.fromEntries(call.request.query);
  refuseUnknown('workflow runs', rest, ['per_page', 'page', 'exclude_pull_requests']);
  if (created && !created.startsWith('>=')) throw new Error(`The world does not implement created=${created}.`);
  const file = name && fileOf(call.repo, name);
  const fits = (wanted: string | undefined, ...values: (string | null)[]) => !wanted || values.includes(wanted);
  const runs = call.repo.runs
    .filter(
      (run) =>
        fits(file, run.file) && fits(event, run.event) && fits(branch, run.ref) && fits(head_sha, run.commit.oid),
    )
    .filter((run) => fits(status?.toUpperCase(), run.status, run.conclusion))
    .filter((run) => !created || run.createdAt >= Date.parse(created.slice(2)))
    .reverse();
  return paginate(call, runs, (page) => ({
    total_count: runs.length,
    workflow_runs: page.map((run) => workflowRun(call, run)),
  }));
}

function runOf({ repo }: RestCall, id: string): Run {
  return found(
    repo.runs.findLast((run) => run.id === Number(id)),
    `a run ${id}`,
  );
}

function onRun(act: (repo: Repo, run: Run) => void, status: number): Route[2] {
  return (call, id) => {
    act(call.repo, runOf(call, id));
    return { status, body: {} satisfies Schemas['empty-object'] };
  };
}

function jobOf(site: Site, id: string) {
  const runs = [...site.repos.values()].flatMap((repo) => repo.runs);
  return runs.flatMap(({ checks }) => checks).find(({ databaseId }) => databaseId === Number(id));
}

function redirectToLog({ site, server }: RestCall, id: string) {
  const job = jobOf(site, id);
  found(job?.run.app === ACTIONS_APP && job.steps > 0 ? job : undefined, `a log of job ${id}`);
  return { status: 302, headers: { location: `${server.url}/job-logs/${id}` } };
}

/** As GitHub stores it: a byte order mark, then a time before each line. */
export function serveLog(site: Site, { path }: Request): Reply {
  const job = jobOf(site, path);
  if (!job) return { status: 404 };
  const time = iso(job.completedAt ?? job.startedAt).replace('Z', '.0000000Z');
  return { status: 200, body: `\uFEFF${job.log.replace(/^/gm, `${time} `)}\n` };
}

export const actionRoutes: Route[] = [
  [/^GET \/actions\/workflows$/, 'actions', listWorkflows],
  [
    /^GET \/actions\/workflows\/([^/]+)$/,
    'actions',
    (call, name) => ({ status: 200, body: workflow(call, fileOf(call.repo, name)) }),
  ],
  [/^POST \/actions\/workflows\/([^/]+)\/dispatches$/, 'actions', dispatchWorkflow],
  [/^GET \/actions\/workflows\/([^/]+)\/runs$/, 'actions', listRuns],
  [/^GET \/actions\/runs$/, 'actions', listRuns],
  [
    /^GET \/actions\/runs\/(\d+)$/,
    'actions',
    (call, id) => ({ status: 200, body: workflowRun(call, runOf(call, id)) }),
  ],
  [/^POST \/actions\/runs\/(\d+)\/approve$/, 'actions', onRun(approveRun, 201)],
  [/^POST \/actions\/runs\/(\d+)\/rerun$/, 'actions', onRun(rerun, 201)],
  [/^POST \/actions\/runs\/(\d+)\/cancel$/, 'actions', onRun(cancelRun, 202)],
  [/^GET \/actions\/jobs\/(\d+)\/logs$/, 'actions', redirectToLog],
];
