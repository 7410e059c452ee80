name: Level review
on:
  pull_request:
  push:
    # Your default branch. Only its cache of compiled kernels is shared with every pull request.
    branches: [main, master]

permissions:
  contents: read
  pull-requests: write # Only the comment needs this.

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          submodules: true
      - uses: ./tools/scrollrender # A submodule, or OWNER/scrollrender@COMMIT.
        with:
          levels: levels
          comment: true
          exclude: |
            **/drafts/**
