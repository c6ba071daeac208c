# Stores the results of main, and comments on pull requests, those from forks too. It may write, so
# it only reads what a pull request made, and never checks it out or runs it.
name: Benchmark report
on:
  workflow_run:
    workflows: [Benchmarks]
    types: [completed]
permissions: {}
env:
  GH_TOKEN: ${{ github.token }}
  HEAD_SHA: ${{ github.event.workflow_run.head_sha }}
  RUN_ID: ${{ github.event.workflow_run.id }}

jobs:
  store:
    if: github.event.workflow_run.event == 'push' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-24.04
    permissions:
      actions: read
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          ref: results
      - run: |
          gh run download "$RUN_ID" --dir "$HEAD_SHA"
          git config user.name 'github-actions[bot]'
          git config user.email 'github-actions[bot]@users.noreply.github.com'
          git add "$HEAD_SHA"
          git commit --message "Results of $HEAD_SHA"
          for _ in 1 2 3 4 5; do
            git pull --rebase && git push && exit
          done
          exit 1

  comment:
    if: github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: self-hosted # any runner with benchtrail and gh
    permissions:
      actions: read
      contents: read
      pull-requests: write
    env:
      HEAD_OWNER: ${{ github.event.workflow_run.head_repository.owner.login }}
      HEAD_BRANCH: ${{ github.event.workflow_run.head_branch }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: gh run download "$RUN_ID" --dir "$RUNNER_TEMP/head"
      - name: Compare
        run: |
          git fetch origin "$HEAD_SHA"
          # Until main has results, this finds none, and the comment says that it has no baseline.
          benchtrail import . --ref origin/results --source . --path-pattern '{commit}/{machine}/*.json' || true
          flags=(--commit "$HEAD_SHA" --path-pattern '{machine}/*.json' --against main --markdown)
          benchtrail compare "$RUNNER_TEMP/head" "${flags[@]}" > "$RUNNER_TEMP/comment.md"
          benchtrail compare "$RUNNER_TEMP/head" "${flags[@]}" --quiet-if-clean > "$RUNNER_TEMP/news.md"
      - name: Post or update the comment
        run: |
          issues="repos/$GITHUB_REPOSITORY/issues"
          pr=$(gh api --method GET "repos/$GITHUB_REPOSITORY/pulls" --raw-field "head=$HEAD_OWNER:$HEAD_BRANCH" \
            --jq 'map(select(.head.sha == env.HEAD_SHA))[0].number // empty')
          [ -n "$pr" ] || exit 0 # closed, or pushed to again
          id=$(gh api --paginate "$issues/$pr/comments" --jq '.[]
            | select(.user.login == "github-actions[bot]" and (.body | contains("<!-- benchtrail:default -->"))) | .id' | tail -n 1)
          if [ -n "$id" ]; then
            gh api --method PATCH "$issues/comments/$id" --field "body=@$RUNNER_TEMP/comment.md"
          elif [ -s "$RUNNER_TEMP/news.md" ]; then
            gh api "$issues/$pr/comments" --field "body=@$RUNNER_TEMP/comment.md"
          fi
