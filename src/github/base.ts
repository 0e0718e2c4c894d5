import { z } from 'zod';
import { MERGE_METHODS } from '../model/config.js';
import type { Base, CiSigns } from '../model/pull.js';
import { readYaml } from '../model/yaml.js';
import { CONTEXT, context, ROLLUP, rollup } from './checks.js';
import { currentChecks } from './current-checks.js';
import { isWithheld, type Selection } from './reader.js';
import { at, nodes, optional, time } from './shapes.js';
import { WORKFLOW_FOLDER, workflowFolder, workflowFolderAt } from './workflow-folder.js';

const strings = z.array(z.string());

const rule = z.object({
  type: z.string(),
  parameters: optional(
    z.object({
      requiredStatusChecks: optional(z.array(at('context', z.string()))),
      allowedMergeMethods: optional(strings),
    }),
  ),
});

const base = z.object({
  squash: z.boolean(),
  merge: z.boolean(),
  rebase: z.boolean(),
  ref: z
    .object({
      target: z.object({
        oid: z.string(),
        committedDate: time,
        statusCheckRollup: rollup,
        last: optional(at('contexts', nodes(context))),
      }),
      refUpdateRule: optional(
        z.object({ requiredStatusCheckContexts: optional(strings), requiresLinearHistory: z.boolean() }),
      ),
      rules: optional(nodes(rule)),
    })
    .nullable(),
});

/** The pool's own runs pile up on the default branch's head, so only its first and its last checks are read. */
export function selectBase(branch: string, isOwn: (file: string) => boolean): Selection<Base | null> {
  return {
    name: 'Base',
    fields: `squash: squashMergeAllowed merge: mergeCommitAllowed rebase: rebaseMergeAllowed
      ref(qualifiedName: $ref) {
        target { ... on Commit { oid committedDate ${ROLLUP} last: statusCheckRollup { contexts(last: 100) { nodes { ${CONTEXT} } } } } }
        refUpdateRule { requiredStatusCheckContexts requiresLinearHistory }
        rules(first: 100) { nodes { type parameters {
          ... on RequiredStatusChecksParameters { requiredStatusChecks { context } }
          ... on PullRequestParameters { allowedMergeMethods }
        } } }
      }`,
    variables: { ref: ['String!', `refs/heads/${branch}`] },
    shape: base.transform((node) => toBase(node, isOwn)),
    weight: 3,
    // Rules that the token cannot see still show in a pull request's merge state.
    tolerates: (error) => isWithheld(error, 'refUpdateRule', 'rules'),
  };
}

function toBase({ ref, ...allowed }: z.infer<typeof base>, isOwn: (file: string) => boolean): Base | null {
  if (!ref) return null;
  const { target, refUpdateRule, rules = [] } = ref;
  const linear = refUpdateRule?.requiresLinearHistory || rules.some(({ type }) => type === 'REQUIRED_LINEAR_HISTORY');
  const isAllowed = (method: keyof typeof allowed): boolean =>
    allowed[method] &&
    !(linear && method === 'merge') &&
    rules.every(({ parameters }) => parameters?.allowedMergeMethods?.includes(method.toUpperCase()) ?? true);
  return {
    head: target.oid,
    movedAt: target.committedDate,
    checks: currentChecks([...target.statusCheckRollup.nodes, ...(target.last ?? [])], [], isOwn),
    requiredChecks: [
      ...(refUpdateRule?.requiredStatusCheckContexts ?? []),
      ...rules.flatMap(({ parameters }) => parameters?.requiredStatusChecks ?? []),
    ],
    methods: MERGE_METHODS.filter(isAllowed),
  };
}

export function selectDistance(branch: string, commit: string): Selection<{ behind: number }> {
  return {
    name: 'Distance',
    fields: 'ref(qualifiedName: $ref) { compare(headRef: $commit) { behind: behindBy } }',
    variables: { ref: ['String!', `refs/heads/${branch}`], commit: ['String!', commit] },
    shape: at('ref', at('compare', z.object({ behind: z.number() }))),
  };
}

const signs = z.object({
  workflows: workflowFolder,
  ref: at('target', at('history', nodes(at('statusCheckRollup', rollup)))),
});

export function selectCiSigns(branch: string, isOwn: (file: string) => boolean): Selection<CiSigns> {
  return {
    name: 'CiSigns',
    fields: `${WORKFLOW_FOLDER}
      ref(qualifiedName: $ref) { target { ... on Commit { history(first: 10) { nodes { ${ROLLUP} } } } } }`,
    variables: { ref: ['String!', `refs/heads/${branch}`], ...workflowFolderAt(branch) },
    shape: signs.transform(({ workflows, ref }) => ({
      workflows: workflows.flatMap(({ file, text }) => (!isOwn(file) && runsOnCommits(text) ? file : [])),
      // What Actions runs is known from the workflow files, which also tell a test from a nightly job.
      recentChecks: [
        ...new Set(ref.flatMap((checks) => checks.nodes.flatMap(({ name, workflow }) => (workflow ? [] : name)))),
      ],
    })),
    weight: 10,
  };
}

const triggers = at(
  'on',
  z.union([z.string().transform((one) => [one]), strings, z.record(z.string(), z.unknown()).transform(Object.keys)]),
);

/** A workflow that cannot be read is taken to be CI: the pool then waits, where it might have merged untested. */
function runsOnCommits(text: string | undefined): boolean {
  const events = triggers.safeParse(readYaml(text ?? '').value).data;
  return events?.some((event) => event === 'push' || event === 'pull_request') ?? true;
}
