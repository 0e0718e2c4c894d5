# yaml-language-server: $schema=https://raw.githubusercontent.com/org/agent-pool/v1/agent-pool.schema.json
# Every key is optional, and each tick reads this file afresh from the default branch.
# The values shown are the defaults. Remove a `#` to change one.

# Issues in flight at once.
# slots: 5

# The most to spend, in US dollars. `start` can bound one order as well.
# budget: { per-issue-usd: 25, per-day-usd: 200 }

# A reviewer agent must approve each pull request.
# review: true

# One of auto, squash, merge and rebase; or human, which leaves every merge to a person.
# merge: auto

# Checks that must pass, beside those that the branch's rules require.
# required-checks: []

# Workflows to dispatch after a merge, such as [deploy.yml]. A merge by the default token fires no `push`.
# after-merge: []

# A person merges a pull request that touches one of these.
# protected-paths: ['.github/**']

# Beside `default`, each stage (implement, review, fix and so on) can have an engine, model, effort and instructions.
# stages:
#   default: { engine: cursor, model: composer-2.5, timeout-minutes: 45, budget-usd: 5 }
