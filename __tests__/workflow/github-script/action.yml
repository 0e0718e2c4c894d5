name: Stand-in for actions/github-script
description: Runs a script in a Node step, which is all that agent-pool asks of the real action.
inputs:
  script: { description: The body of an async function., required: true }
  github-token: { description: Reaches the script as INPUT_GITHUB-TOKEN., required: false }
runs:
  using: node24
  main: main.cjs
