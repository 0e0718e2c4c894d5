name: CI

on:
  push: { branches: [main] }
  pull_request:

permissions: {}

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    name: Checks
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions: { contents: read }
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with: { persist-credentials: false }
      - uses: actions/setup-node@53b83947a5a98c8d113130e565377fae1a50d02f # v6.3.0
        with: { node-version: 24 }
      - uses: mamba-org/setup-micromamba@f457c30a868e4760d3a6fcea5f25dc655b8edf39 # v3
        with: { init-shell: none }
      - name: Allow the network namespace that the workflow tests run in
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run every check
        run: PATH="$HOME/micromamba-bin:$PATH" .ci/run
