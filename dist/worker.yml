name: Agent pool worker
# The pool finds its runs by this title.
run-name: ${{ inputs.title }}

on:
  workflow_dispatch:
    inputs:
      title: { description: Only the pool starts this workflow, required: true }
      engine: { required: true }
      base: { required: true }
      minutes: { required: true }
      job: { required: true }

permissions: {}

jobs:
  # The agent runs here, so this job may not write to the repository.
  work:
    # A re-run would spend money that the pool does not book.
    if: github.run_attempt == '1'
    runs-on: ubuntu-latest
    timeout-minutes: ${{ fromJSON(inputs.minutes) }}
    permissions: { actions: read, contents: read }
    # Or the agent could write a cache that your CI restores.
    cache-mode: read
    outputs:
      agent: ${{ steps.agent.outcome }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          ref: ${{ inputs.base }}
          fetch-depth: 0
          persist-credentials: false

      # Your own set-up steps go here: the toolchain, the dependencies, and the `command` engine's program.

      - name: Let Codex make its sandbox
        if: inputs.engine == 'codex' && runner.environment == 'github-hosted'
        run: sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0
      - id: agent
        uses: org/agent-pool@v1 # zizmor: ignore[unpinned-uses] keep it the same as in agent-pool.yml
        with:
          action: work
        # An agent gets its own engine's key alone. Add the `command` engine's here.
        env:
          ANTHROPIC_API_KEY: ${{ inputs.engine == 'claude' && secrets.ANTHROPIC_API_KEY || '' }} # zizmor: ignore[secrets-outside-env] only writers can dispatch
          CODEX_API_KEY: ${{ inputs.engine == 'codex' && secrets.OPENAI_API_KEY || '' }} # zizmor: ignore[secrets-outside-env] only writers can dispatch
      - if: always()
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: agent-pool-work
          path: ${{ runner.temp }}/agent-pool-work
          retention-days: 14
          if-no-files-found: ignore

  # This job can write, so it runs none of the agent's or the repository's code. Add no checkout to it.
  publish:
    needs: work
    if: always()
    runs-on: ubuntu-slim
    timeout-minutes: 15
    permissions: { actions: write, contents: write, issues: read, pull-requests: write }
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        # There is none when a set-up step has failed, and the pool must hear of that too.
        continue-on-error: true
        with:
          name: agent-pool-work
          path: ${{ runner.temp }}/agent-pool-work
      - uses: org/agent-pool@v1 # zizmor: ignore[unpinned-uses] keep it the same as in agent-pool.yml
        with:
          action: publish
          # What the default token pushes starts no CI. Put a personal access token here, or mint an App's in a step above.
          github-token: ${{ secrets.AGENT_POOL_TOKEN }} # zizmor: ignore[secrets-outside-env] no agent's code runs here
        env:
          AGENT_STEP: ${{ needs.work.outputs.agent }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: agent-pool-result
          path: ${{ runner.temp }}/agent-pool-result
          # The agent's job could have uploaded something under this name.
          overwrite: true
