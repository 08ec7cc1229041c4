# For .github/workflows/ in a repository that has wavects as the submodule wavects/.
# As written it tests Debian's lavapipe. For a GPU, change runs-on and drop the container.
name: subgroups
on: [push, pull_request]

jobs:
  run:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
        with: {submodules: true}
      - run: wavects/wavects run --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out shard
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shard

  report:
    needs: run
    if: always()
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
        with: {submodules: true}
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, path: shards}
      - run: wavects/wavects report shards/* --out report.html
      - if: always()
        run: |
          trap 'cat summary.md >>"$GITHUB_STEP_SUMMARY"' EXIT
          wavects/wavects report shards/* --out summary.md
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.html
