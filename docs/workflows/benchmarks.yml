# Measures each machine. It runs a pull request's code, so it has no rights and no secrets.
name: Benchmarks
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read

jobs:
  measure:
    strategy:
      fail-fast: false
      matrix:
        machine: [mi300, mi325]
    runs-on: [self-hosted, "${{ matrix.machine }}"]
    steps:
      - uses: actions/checkout@v4
        with:
          # The head itself, not GitHub's merge of it, so that the merge base is the right baseline.
          ref: ${{ github.event.pull_request.head.sha || github.sha }}
          persist-credentials: false
      - run: ./run-benchmarks.sh results/ # yours: it writes result files there
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.machine }}
          path: results/*.json
