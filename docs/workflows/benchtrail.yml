# Measures each machine. A push to main stores the results, and a pull request gets a comment for
# each machine that has news.
name: Benchmarks
on:
  push:
    branches: [main, 'release/**']
  pull_request:

jobs:
  measure:
    strategy:
      fail-fast: false
      matrix:
        machine: [mi300, mi325]
    runs-on: [self-hosted, "${{ matrix.machine }}"]
    # GitHub lowers both to `read` for a pull request from a fork.
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - run: ./run-benchmarks.sh results/ # yours: it writes result files there
      - uses: YOUR-ORG/benchtrail/resources/action@v0.2.0
        if: ${{ !cancelled() }} # so that a job that died is reported too
        with:
          fail-on: regression
