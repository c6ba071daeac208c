name: benchtrail
description: Stores the benchmark results of a push, and comments on those of a pull request.

inputs:
  results:
    description: The result files, folders or globs, one on each line.
    default: results
  machine:
    description: The machine that ran the benchmarks. In a matrix job, the default is built from the matrix values.
  fail-on:
    description: The conditions that fail a pull request's job. Any of regression, golden, missing and kernels.
  against:
    description: The baselines. Any of main, tag and golden; the default is main.
  site-branch:
    description: A branch, such as gh-pages, to which a push to main publishes the static site.
  arguments:
    description: More flags for `benchtrail ci`. Put each flag, with its value, on its own line.
  token:
    description: The token that writes the comment. A job that ran a fork's code never gets it.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/install"'

    - if: github.event_name == 'workflow_run'
      uses: actions/download-artifact@v4
      with:
        pattern: benchtrail-*
        path: ${{ runner.temp }}/benchtrail-saved
        run-id: ${{ github.event.workflow_run.id }}
        github-token: ${{ inputs.token }}

    # Every value goes through the environment, so that none is read as shell code.
    - id: ci
      shell: bash
      env:
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_MACHINE: ${{ inputs.machine }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_AGAINST: ${{ inputs.against }}
        INPUT_SITE_BRANCH: ${{ inputs.site-branch }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        BENCHTRAIL_MATRIX: ${{ toJSON(matrix) }}
        BENCHTRAIL_TOKEN: ${{ (!github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository) && inputs.token || '' }}
      run: '"$GITHUB_ACTION_PATH/run"'

    - if: ${{ !cancelled() && steps.ci.outputs.saved }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ steps.ci.outputs.saved }}
        path: ${{ runner.temp }}/benchtrail-saved
        overwrite: true
        retention-days: 7
