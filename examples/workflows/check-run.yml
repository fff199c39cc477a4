name: Check a run
on:
  workflow_run:
    workflows: [triage]
    types: [completed]
permissions:
  actions: read
  contents: read
defaults:
  run:
    shell: bash
jobs:
  check:
    if: github.event.workflow_run.conclusion != 'skipped'
    runs-on: ubuntu-24.04
    steps:
      - name: See whether the agent was skipped
        id: agent
        if: github.event.workflow_run.conclusion == 'success'
        env:
          GH_TOKEN: ${{ github.token }}
          RUN: repos/${{ github.repository }}/actions/runs/${{ github.event.workflow_run.id }}
        run: |
          names=$(gh api "$RUN/artifacts" --paginate --jq '.artifacts[].name')
          if ! grep -qE 'usage|agent' <<< "$names"; then
            echo "The run succeeded without its agent, so there is nothing to check." >> "$GITHUB_STEP_SUMMARY"
            echo skipped=true >> "$GITHUB_OUTPUT"
          fi
      # This is for the pin. It comes from the default branch, and never from the run.
      - uses: actions/checkout@v5
        with:
          sparse-checkout: /pyproject.toml
          sparse-checkout-cone-mode: false
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
          path: run
      - id: spend
        if: steps.agent.outputs.skipped != 'true'
        uses: OWNER/REPOSITORY@REF
        with:
          path: run
          max-aic: 50
      - name: Compare it with the history
        if: ${{ !cancelled() && steps.spend.outputs.aic != '' }}
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          exec >> "$GITHUB_STEP_SUMMARY"
          printf '### Compared with earlier runs\n\n'
          if ! files=$(gh release view spend-history --json assets --jq '.assets[] | select(.state == "uploaded").name') ||
            ! newest=$(grep '^spend-.*\.db$' <<< "$files" | sort | tail -n 1); then
            echo "There is no history yet, or it could not be reached."
            exit
          fi
          gh release download spend-history --pattern "$newest" --output spend.db
          aw-contract compare spend.db run --format markdown 2> error.txt || status=$?
          cat error.txt >&2
          if grep -q 'holds no other measured run' error.txt; then
            echo "The history has no other measured run of this workflow yet."
            exit
          fi
          exit "${status:-0}"
