name: Spend history
on:
  schedule:
    - cron: "17 3 * * *"
    - cron: "47 5 2 * *" # This one also posts the report.
  workflow_dispatch:
    inputs:
      start:
        description: Start a new history. Choose this the first time only.
        type: boolean
      report:
        description: Post last month's report.
        type: boolean
permissions:
  contents: write
  issues: write
concurrency:
  group: spend-history
  cancel-in-progress: false
defaults:
  run:
    shell: bash
jobs:
  collect:
    runs-on: ubuntu-24.04
    env:
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install git+https://github.com/OWNER/REPOSITORY@REF
      # If this fails, so does the job: an empty history must never take the real one's place.
      - name: Restore the history
        if: ${{ !inputs.start }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          trap 'echo "::error::The history could not be restored. If there is none yet, run this workflow with start."' ERR
          gh release view spend-history --json assets --jq '.assets[] | select(.state == "uploaded").name' |
            grep '^spend-.*\.db$' | sort > copies.txt
          gh release download spend-history --pattern "$(tail -n 1 copies.txt)" --output spend.db
          test -s spend.db
      - name: Collect the new runs
        id: collect
        env:
          GH_TOKEN: ${{ secrets.SPEND_TOKEN }}
        run: |
          aw-contract collect --repository example/web --repository example/api --into spend.db || status=$?
          if [ "${status:-0}" = 3 ]; then
            echo "::warning::Not every run could be fetched. The next run of this workflow carries on."
            echo unfinished=true >> "$GITHUB_OUTPUT"
            exit 0
          fi
          exit "${status:-0}"
      # Each copy has a new name, because replacing a release's file deletes the old one first.
      - name: Keep the history, and the six copies before it
        env:
          GH_TOKEN: ${{ github.token }}
          START: ${{ inputs.start }}
        run: |
          copy=spend-$(date -u +%Y%m%dT%H%M%SZ).db
          cp spend.db "$copy"
          if [ "$START" = true ]; then
            # This fails if there is a history already.
            gh release create spend-history "$copy" --prerelease --notes "The spend history. Do not delete it."
          else
            gh release upload spend-history "$copy"
            head -n -6 copies.txt | xargs -r -n 1 gh release delete-asset spend-history --yes
          fi
      - name: Post last month's report
        if: inputs.report || github.event.schedule == '47 5 2 * *'
        env:
          GH_TOKEN: ${{ github.token }}
          UNFINISHED: ${{ steps.collect.outputs.unfinished }}
        run: |
          last=$(date -u -d "$(date -u +%Y-%m-01) -1 day" +%F)
          month=${last%-*}
          report=report-$month.md
          aw-contract logs spend.db --since "$month-01" --until "$last" \
            --by repository,workflow --top 10 --format markdown > "$report"
          {
            if [ -n "$UNFINISHED" ]; then printf '**Not every run could be fetched, so spend may be missing.**\n\n'; fi
            # An issue holds 65,536 characters.
            if [ "$(wc -c < "$report")" -le 65000 ]; then
              cat "$report"
            else
              gh release upload spend-history "$report" --clobber >&2
              head -n 1 "$report"
              printf '\nThe rest is too long for an issue. It is %s in the release spend-history.\n' "$report"
            fi
          } > issue.md
          gh issue create --title "Agent spend in $month" --body-file issue.md
