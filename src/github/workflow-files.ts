import { z } from 'zod';
import type { Trigger, WorkflowFile } from '../model/setup.js';
import { readYaml } from '../model/yaml.js';
import type { Selection } from './reader.js';
import { at, optional } from './shapes.js';
import { WORKFLOW_FOLDER, workflowFolder, workflowFolderAt } from './workflow-folder.js';

const names = z.union([z.string().transform((one) => [one]), z.array(z.string())]);
const permissions = optional(z.union([z.string(), z.record(z.string(), z.string())]));
const input = optional(z.object({ required: optional(z.string()), default: z.unknown().optional() }));

const trigger = z
  .object({
    branches: optional(names),
    'branches-ignore': optional(names),
    tags: optional(names),
    inputs: optional(z.record(z.string(), input)),
  })
  .transform(
    ({ branches, 'branches-ignore': ignoredBranches, tags, inputs = {} }): Trigger => ({
      branches,
      ignoredBranches,
      tags,
      requiredInputs: Object.entries(inputs).flatMap(([name, one]) =>
        one?.required === 'true' && one.default === undefined ? name : [],
      ),
    }),
  )
  // An event may have no filters at all, and `schedule` has a list in their place.
  .catch({ requiredInputs: [] });

const step = z.object({ uses: optional(z.string()), with: optional(z.record(z.string(), z.unknown())) });

const workflow = z.object({
  on: z.union([
    names.transform((events) => Object.fromEntries(events.map((event) => [event, { requiredInputs: [] }]))),
    z.record(z.string(), trigger),
  ]),
  permissions,
  'cache-mode': optional(z.string()),
  jobs: z.record(
    z.string(),
    z.object({
      name: optional(z.string()),
      permissions,
      'cache-mode': optional(z.string()),
      steps: optional(z.array(step)),
    }),
  ),
});

export function selectWorkflowFiles(revision: string): Selection<WorkflowFile[]> {
  return {
    name: 'WorkflowFiles',
    fields: WORKFLOW_FOLDER,
    variables: workflowFolderAt(revision),
    shape: at('workflows', workflowFolder).transform((files) =>
      files.map(({ file, text }) => toWorkflowFile(file, text)),
    ),
    weight: 5,
  };
}

/** GitHub runs nothing from a file that it cannot read, so such a file has no trigger and no job. */
function toWorkflowFile(file: string, text = ''): WorkflowFile {
  const { data } = workflow.safeParse(readYaml(text).value);
  const jobs = Object.entries(data?.jobs ?? {}).map(([id, job]) => {
    const pool = job.steps?.find(({ uses }) => /\/agent-pool@/i.test(uses ?? ''));
    return {
      name: job.name ?? id,
      permissions: job.permissions ?? data?.permissions,
      poolInputs: pool && Object.keys(pool.with ?? {}),
      poolAction: z.string().safeParse(pool?.with?.action).data,
      cacheMode: job['cache-mode'] ?? data?.['cache-mode'],
    };
  });
  return { file, on: data?.on ?? {}, jobs };
}
