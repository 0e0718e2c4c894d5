version: 2
updates:
  - package-ecosystem: github-actions
    directory: /
    schedule: { interval: weekly }
    cooldown: { default-days: 7 }
    groups:
      actions: { patterns: ['*'] }

  - package-ecosystem: npm
    directory: /
    schedule: { interval: weekly }
    cooldown: { default-days: 7 }
    groups:
      compatible: { update-types: [minor, patch] }
    ignore:
      # ncc cannot use TypeScript 7.
      - { dependency-name: typescript, update-types: ['version-update:semver-major'] }
      # These two stay at the last major version for Node 20.
      - { dependency-name: fast-check, update-types: ['version-update:semver-major'] }
      - { dependency-name: '@types/node', update-types: ['version-update:semver-major'] }
