name: Schema review
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
    paths: ["schemas/**"]
permissions: {}
concurrency:
  group: schema-review-${{ github.event.pull_request.number }}
  cancel-in-progress: true
jobs:
  diff:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    env:
      PACKAGE: .
      OLD: git:origin/${{ github.base_ref }}...:schemas
      NEW: schemas
    outputs:
      report: ${{ steps.upload.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@v5
        with:
          # Annotations need the branch's own line numbers, and the merge base needs its history.
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install aw-contract
        run: pip install "$PACKAGE"
      - name: Write the report
        run: |
          aw-contract diff "$OLD" "$NEW" --format markdown > "$RUNNER_TEMP/report.md" || [ $? -eq 1 ]
          cat "$RUNNER_TEMP/report.md" >> "$GITHUB_STEP_SUMMARY"
      - id: upload
        uses: actions/upload-artifact@v4
        with:
          name: schema-review
          path: ${{ runner.temp }}/report.md
          overwrite: true
      - name: Annotate the edits, and fail on a break
        env:
          ALLOW: ${{ contains(github.event.pull_request.labels.*.name, 'breaking-change') && 'major' || '' }}
        run: aw-contract diff "$OLD" "$NEW" --format github ${ALLOW:+--allow "$ALLOW"}
  comment:
    needs: diff
    # A fork's token cannot write. Its report is in the job summary.
    if: >-
      !cancelled() && needs.diff.outputs.report
      && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-24.04
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: schema-review
      - name: Post the report, or update the last one
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          NUMBER: ${{ github.event.pull_request.number }}
          OURS: .user.login == "github-actions[bot]" and (.body | startswith("## Version bump needed"))
        run: |
          id=$(gh api "$ISSUES/$NUMBER/comments" --paginate --jq "map(select($OURS))[].id")
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$ISSUES/comments/${id##*$'\n'}" --field body=@report.md
          else
            gh api --silent "$ISSUES/$NUMBER/comments" --field body=@report.md
          fi
