name: Agent pool
run-name: Agent pool ${{ inputs.action || 'tick' }}

on:
  workflow_dispatch:
    inputs:
      action: { type: choice, options: [status, start, stop, pause, resume, doctor, tick], default: status }
      until: { description: "start: for how long, such as 8h or 3d" }
      budget-usd: { description: "start: dollars to spend at most" }
      max-merges: { description: "start: pull requests to merge at most" }
      max-slots: { description: "start: issues in flight at once" }
      only-label: { description: "start: only issues with this label" }
  schedule: [cron: "23 * * * *"]
  issues: { types: [labeled, closed] }
  issue_comment: { types: [created] }

jobs:
  pool:
    # Only the team wakes the pool: a member, or someone who may label or close another person's issue.
    if: >-
      !github.event.issue
      || (github.event.action == 'closed' || contains(github.event.comment.body, '/agent')
        || contains(fromJSON('["ready", "agent:new"]'), github.event.label.name))
      && (contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'),
          github.event.comment.author_association || github.event.issue.author_association)
        || !github.event.comment && github.event.sender.id != github.event.issue.user.id)
    # Ticks take turns. A command has a group of its own, where no later run can evict it.
    concurrency: agent-pool-${{ (inputs.action || 'tick') == 'tick' && 'tick' || github.run_id }}
    runs-on: ubuntu-slim
    permissions: { actions: write, contents: write, issues: write, pull-requests: write, checks: read, statuses: read }
    steps:
      - uses: org/agent-pool@v1 # zizmor: ignore[unpinned-uses] v1 receives fixes; name a commit to freeze it
        with:
          action: ${{ inputs.action }}
          until: ${{ inputs.until }}
          budget-usd: ${{ inputs.budget-usd }}
          max-merges: ${{ inputs.max-merges }}
          max-slots: ${{ inputs.max-slots }}
          only-label: ${{ inputs.only-label }}
          cursor-api-key: ${{ secrets.CURSOR_API_KEY }} # zizmor: ignore[secrets-outside-env] no pull request's code runs here
