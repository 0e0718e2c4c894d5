import { z } from 'zod';
import type { Check } from '../model/pull.js';
import { isWithheld, type Selection } from './reader.js';
import { at, FORWARD, nodes, optional, type Page, page, time } from './shapes.js';

const RUN = 'workflowRun { databaseId event workflow { name resourcePath } }';
const run = optional(
  z
    .object({
      databaseId: z.number(),
      event: z.string(),
      workflow: z.object({ name: z.string(), resourcePath: z.string() }),
    })
    .transform(({ databaseId, event, workflow }) => ({
      name: workflow.name,
      workflow: { file: workflow.resourcePath.split('/').at(-1) ?? '', event, runId: databaseId },
    })),
);

export const CONTEXT = `
  ... on CheckRun { id databaseId name status conclusion startedAt completedAt detailsUrl checkSuite { ${RUN} } }
  ... on StatusContext { context state targetUrl createdAt }`;

const STATES: Record<string, Check['state']> = {
  SUCCESS: 'passed',
  NEUTRAL: 'neutral',
  SKIPPED: 'skipped',
  CANCELLED: 'cancelled',
  STALE: 'cancelled',
  ACTION_REQUIRED: 'held',
  STARTUP_FAILURE: 'unstarted',
  PENDING: 'pending',
  EXPECTED: 'pending',
};

/** A conclusion that is not known to be harmless is a failure. */
function stateOf(conclusion: string | null): Check['state'] {
  return conclusion === null ? 'pending' : (STATES[conclusion] ?? 'failed');
}

/** A check as GitHub reports it. `id` is a check run's node id, and `order` tells a run from the one it replaced. */
export type Reported = Check & { id?: string; order: number };

const checkRun = z
  .object({
    id: z.string(),
    databaseId: z.number(),
    name: z.string(),
    status: z.string(),
    conclusion: z.string().nullable(),
    startedAt: optional(time),
    completedAt: optional(time),
    detailsUrl: optional(z.string()),
    checkSuite: at('workflowRun', run),
  })
  .transform(
    ({ id, databaseId, name, status, conclusion, startedAt, completedAt, detailsUrl, checkSuite }): Reported => {
      const state = stateOf(status === 'COMPLETED' ? conclusion : null);
      return {
        id,
        order: databaseId,
        name,
        // An outside App that asks for action has found something; only Actions holds a run for approval.
        state: state === 'held' && !checkSuite ? 'failed' : state,
        at: completedAt ?? startedAt ?? 0,
        url: detailsUrl,
        workflow: checkSuite && { ...checkSuite.workflow, jobId: databaseId },
      };
    },
  );

const status = z
  .object({ context: z.string(), state: z.string(), targetUrl: optional(z.string()), createdAt: time })
  .transform(
    ({ context: name, state, targetUrl: url, createdAt }): Reported => ({
      name,
      state: stateOf(state),
      url,
      at: createdAt,
      order: createdAt,
    }),
  );

export const context = z.union([checkRun, status]);

export const ROLLUP = `statusCheckRollup { contexts(first: 100) { ${FORWARD} nodes { ${CONTEXT} } } }`;
export const rollup = at('contexts', page(context))
  .nullable()
  .transform((found): Page<Reported> => found ?? { nodes: [] });

/** A workflow run that is queued, held or broken has no job to report it, so the runs themselves are read too. */
export const SUITES = `checkSuites(last: 100) { nodes { status conclusion createdAt ${RUN} } }`;
export const suites = nodes(
  z.object({ status: z.string(), conclusion: z.string().nullable(), createdAt: time, workflowRun: run }),
).transform((all) =>
  all.flatMap(({ status: progress, conclusion, createdAt, workflowRun }): Reported | never[] => {
    const state = stateOf(progress === 'COMPLETED' || conclusion === 'ACTION_REQUIRED' ? conclusion : null);
    return workflowRun ? { ...workflowRun, state, at: createdAt, order: 0 } : [];
  }),
);

export function selectMoreChecks(commit: string, cursor: string): Selection<Page<Reported>> {
  return {
    name: 'MoreChecks',
    fields: `object(expression: $commit) {
      ... on Commit { statusCheckRollup { contexts(first: 100, after: $cursor) { ${FORWARD} nodes { ${CONTEXT} } } } }
    }`,
    variables: { commit: ['String!', commit], cursor: ['String!', cursor] },
    shape: at('object', at('statusCheckRollup', rollup)),
    weight: 3,
  };
}

/** `undefined` where GitHub does not show the steps. */
export function selectStepCount(checkRunId: string): Selection<number | undefined> {
  return {
    name: 'Steps',
    root: true,
    fields: 'node(id: $id) { ... on CheckRun { steps(first: 1) { totalCount } } }',
    variables: { id: ['ID!', checkRunId] },
    shape: at('steps', optional(at('totalCount', z.number()))),
    weight: 0.25,
    tolerates: (error) => isWithheld(error, 'steps'),
  };
}

/** A step can post a check of its own, such as a test report. It joins the run's suite, but is no job and has no steps. */
export function isJob(check: Reported): check is Reported & { id: string } {
  return (
    check.id !== undefined && check.workflow !== undefined && /\/actions\/runs\/\d+\/jobs?\//.test(check.url ?? '')
  );
}
