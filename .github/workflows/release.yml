name: Release

on:
  release: { types: [released] }

permissions: {}

concurrency: release

jobs:
  check:
    name: Check the release
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions: { contents: read }
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with: { persist-credentials: false }
      - uses: actions/setup-node@53b83947a5a98c8d113130e565377fae1a50d02f # v6.3.0
        with: { node-version: 24, package-manager-cache: false }
      - name: Check that the tag is the package's version
        run: |
          version="v$(jq --raw-output .version package.json)"
          if [[ $GITHUB_REF_NAME != "$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json says $version. Release a commit where they agree."
            exit 1
          fi
      - name: Check that dist is current
        run: npm ci && .ci/check-dist

  # A job of its own, so that no dependency's code runs beside a token that may write.
  tag:
    name: Move the major tag
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: write # to move the tag
    steps:
      - name: Point v1 at the release of v1.x.y
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          major="${GITHUB_REF_NAME%%.*}"
          git="repos/$GITHUB_REPOSITORY/git"
          existing=$(gh api --paginate "$git/matching-refs/tags/$major" --jq '.[].ref')
          if grep --quiet --line-regexp --fixed-strings "refs/tags/$major" <<< "$existing"; then
            gh api --method PATCH "$git/refs/tags/$major" --raw-field sha="$GITHUB_SHA" --field force=true
          else
            gh api --method POST "$git/refs" --raw-field ref="refs/tags/$major" --raw-field sha="$GITHUB_SHA"
          fi
