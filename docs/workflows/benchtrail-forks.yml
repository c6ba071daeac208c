# Comments on pull requests from forks. It may write, so it only reads the results that the fork's
# jobs left, and never checks out or runs the fork's code.
name: Benchmark comment for forks
on:
  workflow_run:
    workflows: [Benchmarks]
    types: [completed]

jobs:
  comment:
    if: github.event.workflow_run.head_repository.full_name != github.repository
    runs-on: ubuntu-24.04
    permissions:
      actions: read
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: YOUR-ORG/benchtrail/resources/action@v0.2.0
        with:
          against: main # as the jobs that measure have it; add golden if they gate on that
