name: Levels
on: [push, pull_request]

permissions:
  contents: read

env:
  SCROLLRENDER: ./tools/scrollrender # A submodule, a wheel, or git+URL@COMMIT.
  NUMBA_CACHE_DIR: ${{ github.workspace }}/.kernels

jobs:
  render:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          submodules: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install "$SCROLLRENDER"
      - name: Restore the kernels and the last run's videos
        uses: actions/cache/restore@v5
        id: cache
        with:
          path: |
            .kernels
            videos
          key: levels-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: levels-${{ matrix.shard }}-
      - name: Remove the last run's reports
        # If the batch never starts, they must not be uploaded as this run's.
        if: ${{ !cancelled() }}
        run: rm -f videos/report.json videos/index.html videos/review.html videos/summary.md videos/junit.xml
      - name: Render, and compare with the baseline
        # The report job writes one summary for all shards.
        run: >
          env -u GITHUB_STEP_SUMMARY
          scrollrender batch levels --out videos --baseline looks
          --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() && steps.cache.outputs.cache-primary-key }}
        with:
          path: |
            .kernels
            videos
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: videos
          overwrite: true
          retention-days: 1

  report:
    needs: render
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install "$SCROLLRENDER"
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - run: scrollrender report shards --out gallery
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: gallery
          path: gallery
          overwrite: true
