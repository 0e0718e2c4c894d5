name: Agent Pool
description: Keeps a pool of coding agents working through your issues, from triage to merge, with no server.
branding:
  icon: git-merge
  color: purple

inputs:
  action:
    description: "What to do: `start`, `stop`, `pause`, `resume`, `tick`, `status` or `doctor`; in the worker workflow, `work` or `publish`."
    default: tick
  max-slots:
    description: "With `start`: issues in flight at once, 1 to 100. Default: the config's `slots`."
  until:
    description: "With `start`: when to stop admitting issues, such as `8h`, `3d` or `2027-01-11T08:00Z`."
  budget-usd:
    description: "With `start`: the most that the order may spend. Default: the config's `budget.per-order-usd`."
  max-merges:
    description: "With `start`: the most pull requests that the order may merge."
  only-label:
    description: "With `start`: take only issues that have this label too."
  dry-run:
    description: Show the plan and write nothing.
    default: "false"
  watch:
    description: Minutes for which a `tick` run keeps ticking. `0` is one tick and no relay.
    default: "12"
  config:
    description: YAML text, in place of `.github/agent-pool.yml` on the default branch.
  shard:
    description: "Which of several parallel pools this is, such as `2/4`. Default: the only one, `1/1`."
  github-token:
    description: The token for GitHub.
    default: ${{ github.token }}
  cursor-api-key:
    description: A Cursor API key, from a secret.

outputs:
  state:
    description: "`running`, `paused`, `draining` or `stopped`."
    value: ${{ steps.pool.outputs.state }}
  active:
    description: How many issues hold a slot.
    value: ${{ steps.pool.outputs.active }}
  queued:
    description: How many issues wait for nothing but a slot.
    value: ${{ steps.pool.outputs.queued }}
  started:
    description: The issues that this run started, as a JSON array of numbers.
    value: ${{ steps.pool.outputs.started }}
  merged:
    description: The issues that this run closed as merged, as a JSON array of numbers.
    value: ${{ steps.pool.outputs.merged }}
  blocked:
    description: The issues that this run blocked, as a JSON array of numbers.
    value: ${{ steps.pool.outputs.blocked }}
  spent-usd:
    description: What the current order has spent.
    value: ${{ steps.pool.outputs.spent-usd }}
  dashboard-url:
    description: The address of the dashboard issue.
    value: ${{ steps.pool.outputs.dashboard-url }}
  report:
    description: The path of a JSON file with every decision and its reason.
    value: ${{ steps.pool.outputs.report }}
  ledger:
    description: The path of a JSONL file with one line for each dispatch.
    value: ${{ steps.pool.outputs.ledger }}

runs:
  using: composite
  steps:
    # A `run:` step gets no token for the Actions cache. A JavaScript action's step does, so the bundle runs inside one.
    - id: pool
      uses: actions/github-script@ed597411d8f924073f98dfc5c65a23a2325f34cd # v8.0.0
      env:
        AGENT_POOL_PATH: ${{ github.action_path }}
        INPUT_ACTION: ${{ inputs.action }}
        INPUT_MAX-SLOTS: ${{ inputs.max-slots }}
        INPUT_UNTIL: ${{ inputs.until }}
        INPUT_BUDGET-USD: ${{ inputs.budget-usd }}
        INPUT_MAX-MERGES: ${{ inputs.max-merges }}
        INPUT_ONLY-LABEL: ${{ inputs.only-label }}
        INPUT_DRY-RUN: ${{ inputs.dry-run }}
        INPUT_WATCH: ${{ inputs.watch }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_CURSOR-API-KEY: ${{ inputs.cursor-api-key }}
      with:
        # This step has an input of the same name, which is how the token reaches the bundle.
        github-token: ${{ inputs.github-token || github.token }}
        script: |
          const { pathToFileURL } = require('node:url');
          await import(pathToFileURL(`${process.env.AGENT_POOL_PATH}/dist/index.js`).href);
